"""Finding, loading, checking and installing plugins."""

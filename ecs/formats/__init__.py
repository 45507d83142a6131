"""A match written down: saves and share codes."""

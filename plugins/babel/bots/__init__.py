"""Five characters who can take any seat."""

"""The rules of Borderlines, one subject a file."""

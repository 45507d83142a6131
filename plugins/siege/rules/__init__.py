"""The rules of Endless Siege, one subject a file."""

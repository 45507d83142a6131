"""The journey's rules."""

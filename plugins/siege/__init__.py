"""Endless Siege: chess survival on a board without edges."""

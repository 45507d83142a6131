"""Endless Siege on screen."""

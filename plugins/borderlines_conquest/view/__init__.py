"""The continent on screen."""

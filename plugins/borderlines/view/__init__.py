"""Borderlines on screen."""

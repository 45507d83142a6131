"""Borderlines: build, trade and expand across twelve territories."""

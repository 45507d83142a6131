"""BABEL on screen."""

"""BABEL: raise the tower together, and outshine each other doing it."""

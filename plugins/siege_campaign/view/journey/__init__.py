"""The journey's own view: its map, its battles and its choices."""

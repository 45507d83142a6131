"""A match in the window: its session, its view, and the screens that play and replay it."""

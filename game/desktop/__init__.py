"""The desktop front end: all that touches Arcade or pyglet."""

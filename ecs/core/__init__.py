"""A world and the types that rules are written in. Start at `world.py`."""

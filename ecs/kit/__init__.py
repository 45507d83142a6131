"""What a plugin registers its game with. Start at `plugin.py`."""

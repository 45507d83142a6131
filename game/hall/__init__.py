"""The open tables, and the player's files that each is handed. Start at `hall.py`."""

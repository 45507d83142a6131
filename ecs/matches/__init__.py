"""A match, which plays commands on a world and keeps their log. Start at `match.py`."""

"""One table owns each match, however it is played. Start at `table.py`."""

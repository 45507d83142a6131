"""Who is asked, and who may answer. Start at `referee.py`."""

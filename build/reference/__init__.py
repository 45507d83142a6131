"""Writing the reference from the source. The command is `python build/make_reference.py`."""

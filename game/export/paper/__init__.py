"""A prototype to cut out, as a PDF, and a deck for Tabletop Simulator. Start at `plans.py`."""

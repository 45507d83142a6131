"""The generic view's cards, tokens, dice, tracks and seats. Start at `tabletop.py`."""

"""Borderlines: Conquest, a code mod in which the red realm fights back."""

"""Conquest on the twelve lands of Borderlines, with `map=classic` or `map=generated`."""

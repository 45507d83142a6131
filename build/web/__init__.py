"""The runtime of `tilewright export --web`. Start at `__main__.py`."""

"""Rocks that block and fires that spread, for Endless Siege."""

"""Freezing the game, packing it for players, and proving the result by running it."""

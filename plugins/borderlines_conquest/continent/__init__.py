"""Conquest with `map=continent`, which shares only its treasury with the twelve lands."""

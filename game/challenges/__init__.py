"""Challenges that a game offers: its ladder, and the daily game."""

"""Siege: the Campaign. Nine waves, three bosses and a choice of relics."""

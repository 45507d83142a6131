"""The player's files: saves, settings, records and reports."""

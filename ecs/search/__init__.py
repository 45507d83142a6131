"""The `search` bot, which plays any ruleset by trying it out. Start at `bot.py`."""

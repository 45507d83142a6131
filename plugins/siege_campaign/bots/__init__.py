"""Both sides' bots, which know of relics and bosses."""

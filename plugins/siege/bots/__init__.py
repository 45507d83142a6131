"""The enemy, and the bots that can play white."""

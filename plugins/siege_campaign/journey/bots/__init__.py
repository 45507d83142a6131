"""Who can play the journey."""

"""A challenge is a scenario with a goal: `section` reads one, and `judging` holds a match to it."""

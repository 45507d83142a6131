"""A challenge is a scenario with a goal: `table` reads one, and `judging` holds a match to it."""

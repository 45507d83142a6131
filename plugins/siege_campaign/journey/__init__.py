"""The journey, `road = "map"`: three acts on a branching map, with an army that lasts."""

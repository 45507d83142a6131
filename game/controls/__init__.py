"""Mouse, keyboard and gamepad, turned into named actions and gestures."""

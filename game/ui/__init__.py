"""The widget kit. Screens describe a tree of widgets; the kit lays it out, paints and drives it."""

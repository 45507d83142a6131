"""The built-in games and example mods. Outside mods are imported under this package too."""

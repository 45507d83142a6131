"""A game as a `state` object: setting one up, checking it and writing it out."""

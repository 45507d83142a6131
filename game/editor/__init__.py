"""The editor: a `draft` of a scenario, and the `screen` on which it is painted and tried out."""

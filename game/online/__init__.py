"""Tables that friends join from a browser, and programs over a socket."""

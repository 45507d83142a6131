"""Everything that is read from outside or written down: tables, snapshots, saves and codes."""

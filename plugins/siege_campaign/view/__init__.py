"""What the Campaign adds to Siege's window."""

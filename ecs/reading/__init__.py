"""Reading text, JSON, TOML and spreadsheets as people write them, into typed structures."""

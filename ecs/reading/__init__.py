"""Reading text, JSON and TOML as people write them, into typed structures."""

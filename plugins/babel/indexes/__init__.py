"""What is derived from the components, and kept current as the board grows."""

"""What every other layer uses: errors, limits, seeded streams and copying."""

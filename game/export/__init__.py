"""`tilewright export`. A `Parcel` is the game to publish, and each output makes a `Job` of it."""

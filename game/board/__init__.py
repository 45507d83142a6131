"""Drawing a board: the camera, sprite batches, tweens, effects and physics."""

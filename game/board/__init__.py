"""A board as data: the camera, scenes, slides, effects and the backdrop."""

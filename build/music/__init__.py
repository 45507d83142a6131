"""The scores, and what turns them into sound. Run `build/make_music.py`."""

"""Clips, stills, speech and captions joined into one video."""

"""Posters typeset from the exact words of a user around their own photo."""

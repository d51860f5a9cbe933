"""Strict stand-ins for each maker's API, written from its SDK and documentation."""

"""Providers register through the `greenlight.providers` entry point, the built-in ones too."""

from functools import cache
from importlib.metadata import entry_points

from greenlight.generation.providers.interface import Provider


@cache
def providers() -> dict[str, Provider]:
    return {entry.name: entry.load() for entry in entry_points(group="greenlight.providers")}

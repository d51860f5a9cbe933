"""How each service's chat models are spoken to. A module, and the SDK that it needs, is imported only when used."""

import os
from importlib import import_module
from types import ModuleType

# The SDKs would take a key, an address or any header from these. Other GOOGLE_ names may be the object store's.
AMBIENT = (
    *("OPENAI_", "OPENROUTER_", "ANTHROPIC_", "GEMINI_"),
    *("GOOGLE_API_", "GOOGLE_CLOUD_", "GOOGLE_GEMINI_", "GOOGLE_GENAI_", "GOOGLE_VERTEX_"),
)
MODULES = {"openai": "responses", "anthropic": "anthropic", "gemini": "gemini"}


def load(dialect: str) -> ModuleType:
    """It has `connect(line)`, and in `OPTIONAL` the settings that it can do without."""
    for name in [name for name in os.environ if name.startswith(AMBIENT)]:
        os.environ.pop(name, None)
    return import_module(f"{__name__}.{MODULES.get(dialect, 'completions')}")

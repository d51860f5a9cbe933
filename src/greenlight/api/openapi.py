"""Prints the OpenAPI document, from which the page's types are generated."""

import json
import sys

from greenlight.api.app import create_app
from greenlight.core.settings import Settings

if __name__ == "__main__":
    json.dump(create_app(Settings()).openapi(), sys.stdout)

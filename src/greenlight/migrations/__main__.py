"""`python -m greenlight.migrations "Add the trash"` drafts a migration from how the tables have changed."""

import sys
from importlib import import_module

from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from greenlight.core.database import migration_config

import_module("greenlight.api.app")  # Declares every table.
with create_engine("sqlite://").begin() as connection:
    config = migration_config(connection)
    command.upgrade(config, "head")
    number = int(ScriptDirectory.from_config(config).get_current_head() or 0) + 1
    command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{number:04}")

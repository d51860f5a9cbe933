"""A temporary PostgreSQL server on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg

INITDB = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
NEEDED = "Needs PostgreSQL's initdb on PATH: `apt install postgresql`, or https://www.postgresql.org"


@contextmanager
def server(fsync="on"):
    """Gives its URL, which names no database."""
    assert INITDB, NEEDED
    programs = Path(INITDB).resolve().parent
    # PostgreSQL refuses to run as root, and no other user may enter pytest's own temporary folder.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="greenlight-postgres-") as folder:

        def run(name, *args):
            command = [programs / name, "-D", folder, *args]
            subprocess.run(command, user=user, cwd=Path(folder).parent, stdout=subprocess.DEVNULL, check=True)

        if user:
            shutil.chown(folder, user)
        run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        settings = f"port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nfsync = {fsync}\n"
        Path(folder, "postgresql.auto.conf").write_text(settings, encoding="utf-8")
        run("pg_ctl", "start", "--log", str(Path(folder, "log")))
        try:
            yield f"postgresql://postgres@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


@contextmanager
def database(server_url, template="template0"):
    """Gives the URL of a new one."""
    name = f"test_{uuid.uuid4().hex}"
    run(f"{server_url}/postgres", f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield f"{server_url}/{name}"
    finally:
        run(f"{server_url}/postgres", f"DROP DATABASE {name} WITH (FORCE)")


def run(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        done = connection.execute(statement)
        return done.fetchall() if done.description else None

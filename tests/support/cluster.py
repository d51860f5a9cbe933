"""Servers and workers that share a database and a file store. Each has a home of its own, as on its own machine."""

import subprocess
from contextlib import ExitStack

from tests.support.servers import GREENLIGHT, environment
from tests.support.studio import Studio, new_id

SECRET = "c2hhcmVkIGJ5IHRoZSBwcm9jZXNzZXMgb2YgdGVzdHM="


class Cluster(ExitStack):
    def __init__(self, folder, database_url, **settings):
        super().__init__()
        self.folder, self.database_url = folder, database_url
        files = (folder / "files").as_uri()
        self.settings = {"database_url": database_url, "storage_url": files, "secret": SECRET} | settings

    def start(self, *commands, **settings):
        """All at once. Gives a `Studio` for each "serve", and the process for each "worker"."""
        processes = [self.launch(command, **settings) for command in commands]
        return [self._when_ready(process) for process in processes]

    def launch(self, command, stderr=None, **settings):
        variables = environment(self.folder / new_id(), **{"port": 0} | self.settings | settings)
        arguments = [*GREENLIGHT, command, *["--no-browser"] * (command == "serve")]
        process = subprocess.Popen(arguments, env=variables, stdout=subprocess.PIPE, stderr=stderr, encoding="utf-8")
        self.enter_context(process)
        self.callback(process.kill)
        return process

    def _when_ready(self, process):
        greeting = process.stdout.readline()
        assert greeting, "It did not start."
        address, _, token = greeting.split()[-1].partition("/login?token=")
        if not token:
            return process
        studio = self.enter_context(Studio(address))
        studio.process, studio.headers["Authorization"] = process, f"Bearer {token}"
        return studio

"""A throwaway PostgreSQL server on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.rig.certificates import self_signed
from tests.rig.process import free_port

PASSWORD = "s3cret-word"
# PostgreSQL refuses to run as root.
OWNER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def find_binaries():
    on_path = shutil.which("initdb")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    return Path(on_path).resolve().parent if on_path else debian[-1] if debian else None


class Server:
    def __init__(self, binaries, folder, tls, options):
        self._binaries = binaries
        self._options = options
        self._folder = folder
        self._numbers = itertools.count()
        self.port = free_port()
        (folder / "password").write_text(PASSWORD)
        self._run(
            "initdb", "-U", "bot", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "-N"
        )
        if tls:
            self.certificate, key = self_signed(folder / "data")
            shutil.chown(key, OWNER or os.geteuid())
            (folder / "data" / "postgresql.auto.conf").write_text("ssl = on")

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._binaries / program, *arguments],
            cwd=self._folder,
            env={"PGDATA": "data", "PGPASSWORD": PASSWORD, "LC_ALL": "C"},
            user=OWNER,
            check=False,
            capture_output=True,
            text=True,
        )
        log = self._folder / "log"
        assert done.returncode == 0, done.stderr + (log.read_text()[-2000:] if log.exists() else "")

    @property
    def pid(self):
        return int((self._folder / "data" / "postmaster.pid").read_text().split()[0])

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "--wait", "-l", "log", "-o", f"{options} {self._options}")

    def stop(self):
        """Stop as a crash would, with no checkpoint."""
        self._run("pg_ctl", "stop", "--wait", "-m", "immediate")

    def new_database(self):
        name = f"games{next(self._numbers)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "bot", name)
        return f"postgresql://bot:{PASSWORD}@127.0.0.1:{self.port}/{name}"


@contextmanager
def postgres_server(binaries, *, tls=False, options=""):
    with tempfile.TemporaryDirectory() as folder:
        if OWNER:
            shutil.chown(folder, OWNER)
        server = Server(binaries, Path(folder), tls, options)
        server.start()
        try:
            yield server
        finally:
            server.stop()

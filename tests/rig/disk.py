"""A small disk of its own, which a test can fill or make read-only, even for root."""

import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest


class Disk:
    """It is mounted only for commands that are run `within` it. The test has it at `folder`."""

    def __init__(self, mount_point, holder):
        self.mount_point = mount_point
        self.folder = Path(f"/proc/{holder}/root{mount_point}")
        enter = ("nsenter", f"--target={holder}", "--user", "--mount", "--preserve-credentials")
        self.within = (*enter, "env", f"--chdir={mount_point.parent}")

    @contextmanager
    def full(self):
        filler = self.folder / "filler"
        with suppress(OSError), filler.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(65536))
        yield
        filler.unlink()

    def mount_file(self, name, target):
        """As Docker does when it is given one file for a volume."""
        target.touch()
        subprocess.run(
            [*self.within, "mount", "--bind", self.mount_point / name, target], check=True
        )

    def make_read_only(self):
        remount = ("mount", "-o", "remount,bind,ro", self.mount_point)
        subprocess.run([*self.within, *remount], check=True)


@contextmanager
def small_disk(mount_point, size="16m"):
    mount_point.mkdir()
    script = f'mount -t tmpfs -o size={size} none "$0" && echo mounted && cat'
    command = ["env", "unshare", "--map-root-user", "--mount", "sh", "-c", script, mount_point]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("This system lets no user mount a disk of their own")
        yield Disk(mount_point, holder.pid)

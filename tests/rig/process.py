"""`2048-bot` as a separate process, talking to the loopback Discord."""

import asyncio
import os
import signal
import socket
import sys
import tempfile
from pathlib import Path

import psutil

from tests.rig.loopback import TOKEN

LAUNCHER = Path(__file__).with_name("launch.py")
SCRIPTS = Path(sys.executable).parent
# For a busy machine, where the coach's workers give way to every other test.
PATIENCE = 120
_held_ports = []


async def until(condition, patience=PATIENCE):
    async with asyncio.timeout(patience):
        while not condition():
            await asyncio.sleep(0.01)


def free_port():
    """It stays bound, so nobody else is given it. Linux still lets a server listen on it."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    _held_ports.append(holder)
    return holder.getsockname()[1]


class BotProcess:
    """`within` is a command that runs it, and `port` is where it looks for Discord."""

    def __init__(
        self, discord, folder, *, scripts=SCRIPTS, program=None, within=(), port=None, **settings
    ):
        self.discord = discord
        self.folder = Path(folder)
        self.settings = {"DISCORD_TOKEN": TOKEN, **settings}
        self._command = [*within, scripts / "python", "-P", LAUNCHER, str(port or discord.port)]
        self._command.append(program or scripts / "2048-bot")
        self._process = None
        self._output = b""

    @property
    def log(self):
        return self._output.decode()

    @property
    def stats(self):
        return psutil.Process(self._process.pid)

    @property
    def workers(self):
        return [child for child in self.stats.children() if "spawn_main" in str(child.cmdline())]

    async def spawn(self, *arguments):
        # Only these settings, so that no real token in the environment is ever picked up.
        settings = {name: str(value) for name, value in self.settings.items() if value is not None}
        self._process = await asyncio.create_subprocess_exec(
            *self._command,
            *arguments,
            cwd=self.folder,
            env={"PATH": os.environ["PATH"], "TMPDIR": tempfile.gettempdir(), **settings},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read(self._process.stdout))

    async def _read(self, stream):
        while piece := await stream.read(65536):
            self._output += piece

    async def start(self, shards=1):
        """Start the bot, and wait until Discord has `shards` more sessions."""
        wanted = len(self.discord.gateway.sessions) + shards
        self._sent_before, self._started_at = self.discord.interactions_sent, len(self._output)
        self.discord.bot = self
        await self.spawn()
        try:
            await until(
                lambda: len(self.discord.gateway.sessions) >= wanted or self._reading.done()
            )
        except TimeoutError:
            await self.stop(signal.SIGKILL)
        assert not self._reading.done(), self.log
        return self

    async def finish_clicks(self):
        """Wait until it has done all that it will for each interaction sent since it started."""
        wanted = self.discord.interactions_sent - self._sent_before
        await until(lambda: self._output.count(b"Finished with", self._started_at) >= wanted)
        await until(lambda: not self.discord.network.is_busy)

    async def run(self, *arguments):
        """Run a command to its end, and return its exit code."""
        await self.spawn(*arguments)
        return await self.wait()

    async def wait(self):
        async with asyncio.timeout(PATIENCE):
            await self._reading
            return await self._process.wait()

    async def stop(self, how=signal.SIGTERM):
        if self._process.returncode is None:
            self._process.send_signal(how)
        return await self.wait()

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.stop()

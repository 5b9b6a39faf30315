"""Playing the web board without a browser, and a slow or broken way to it."""

import asyncio
import secrets
import time
from contextlib import asynccontextmanager, suppress

import aiohttp

from bot.engine.board import Board
from bot.i18n.language import language_for, use_language
from bot.i18n.text import say
from tests.rig.player import PATIENCE
from tests.rig.process import free_port, until

BUTTON = "Keys & swipe"
LINK = "Open the board"
PRESSES = ("move", "undo", "hint", "hint-anyway", "restart")


def web_on(port=None, public_port=None):
    port = port or free_port()
    return {"WEB_PORT": port, "PUBLIC_URL": f"http://127.0.0.1:{public_port or port}"}


async def link_of(player, message=None):
    with use_language(language_for(player.locale)):
        button, link = say(BUTTON), say(LINK)
    return (await player.click(button, message)).screen.buttons[link]["url"]


def board_of(view):
    return Board(bytes(view["ranks"]))


class Page:
    """Speaks the page's side of the protocol, and keeps the last of what it was told."""

    def __init__(self, socket):
        self.socket = socket
        self.view = self.place = self.greeting = self.screen = self.key = self.welcome = None
        self.live = self.around = None
        self.number = 0

    @property
    def board(self):
        return board_of(self.view)

    async def send(self, kind, **fields):
        if kind in PRESSES:
            self.number += 1
            fields = {"number": self.number, **fields}
        await self.socket.send_json({"type": kind, **fields})

    async def open(self, route):
        await self.send("open", route=route)
        while not (await self.hear("screen"))["isAsked"]:
            pass
        return self

    async def click(self, label):
        """A button or a menu's option. Returns what the page is told of it."""
        button = self.buttons[label]
        if "route" in button:
            return await self.open(button["route"])
        await self.send("act", action=button["action"], value=button["value"])
        return (await self.hear("notice"))["notice"]

    @property
    def blocks(self):
        return self.view["ending"]["blocks"] if self.view else self.screen["blocks"]

    @property
    def buttons(self):
        rows = (block.get("buttons") or block.get("options", []) for block in self.blocks)
        return {button["label"]: button for row in rows for button in row}

    @property
    def text(self):
        """Of the screen, or of the game's ending."""
        parts = [block.get(name, "") for block in self.blocks for name in ("text", "detail")]
        rows = [" ".join(row) for block in self.blocks for row in block.get("rows", [])]
        return "\n".join(filter(None, parts + rows))

    async def hear(self, *kinds):
        """The next message of one of these kinds."""
        async with asyncio.timeout(PATIENCE):
            while True:
                message = await self.socket.receive_json()
                self.view = message.get("view", self.view)
                self.place = message.get("place", self.place)
                self.key = message.get("key", self.key)
                if message["type"] in ("screen", "welcome", "live", "around"):
                    setattr(self, message["type"], message)
                if message["type"] in kinds:
                    return message
                assert message["type"] != "goodbye", message

    async def press(self, kind, **fields):
        await self.send(kind, **{"seen": self.view["stamp"], **fields})
        return await self.hear("answer")

    async def move(self):
        """Make a move that changes the board, or start again when there is none."""
        if direction := next(self.board.legal_moves(), None):
            return await self.press("move", direction=direction.word)
        return await self.press("restart", size=self.board.size)


@asynccontextmanager
async def connected(link, **headers):
    address = link.partition("#")[0] + "socket"
    async with aiohttp.ClientSession() as http, http.ws_connect(address, headers=headers) as socket:
        yield Page(socket)


@asynccontextmanager
async def page_at(link, **hello):
    """A page that has said hello. Its `greeting` is a screen or a goodbye.

    All are in one browser, unless they are given claimants of their own.
    """
    page_id = secrets.randbelow(2**48) + 1
    is_launch = "code" in hello or "failure" in hello
    proof = {} if is_launch else {"key": "", "link": link.partition("#")[2], "claimant": "one"}
    async with connected(link) as page:
        await page.send("hello", **{"route": "", "page": page_id, **proof, **hello})
        page.greeting = await page.hear("screen", "goodbye")
        yield page


async def watch_link(player, message):
    await until(lambda: "Watch" in message.screen.buttons)
    answer = await player.click("Watch", message)
    assert answer.message.is_private
    return answer.screen.buttons["Watch"]["url"]


@asynccontextmanager
async def watching(link):
    async with connected(link) as page:
        await page.send("watch", route=link.partition("#")[2])
        page.greeting = await page.hear("live", "goodbye")
        yield page


class Relay:
    """Between a browser and the bot's port."""

    def __init__(self, target, round_trip):
        self.target = target
        self.round_trip = round_trip
        self.port = None
        self.bytes_to_browser = self.bytes_to_bot = 0
        # While these are clear, what is sent that way waits.
        self.to_bot, self.to_browser = asyncio.Event(), asyncio.Event()
        self.to_bot.set()
        self.to_browser.set()
        self._writers = set()

    def cut(self):
        """Drop every connection, with whatever is on its way."""
        for writer in self._writers:
            writer.transport.abort()

    async def _carry(self, reader, writer, gate):
        on_the_way = asyncio.Queue()

        async def deliver():
            while True:
                due, piece = await on_the_way.get()
                await asyncio.sleep(due - time.monotonic())
                await gate.wait()
                if not piece or writer.is_closing():
                    return writer.close()
                writer.write(piece)
                self.bytes_to_browser += len(piece) * (gate is self.to_browser)
                self.bytes_to_bot += len(piece) * (gate is self.to_bot)

        delivering = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while piece := await reader.read(65536):
                on_the_way.put_nowait((time.monotonic() + self.round_trip / 2, piece))
        on_the_way.put_nowait((0, b""))
        await delivering

    async def serve(self, reader, writer):
        try:
            from_bot, to_bot = await asyncio.open_connection("127.0.0.1", self.target)
        except ConnectionError:
            writer.close()
            return
        self._writers |= {writer, to_bot}
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                self._carry(reader, to_bot, self.to_bot),
                self._carry(from_bot, writer, self.to_browser),
            )


@asynccontextmanager
async def relayed(round_trip=0.0):
    """Start the bot with `web_on(relay.target, relay.port)`."""
    relay = Relay(None, round_trip)
    server = await asyncio.start_server(relay.serve, "127.0.0.1", 0)
    relay.port, relay.target = server.sockets[0].getsockname()[1], free_port()
    try:
        yield relay
    finally:
        server.close()
        relay.cut()

"""A screen, and the blocks that it is made of. page/blocks.js draws them.

Every sentence is markup, as in chat, so a name in it goes through `plain`.
"""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.features.coaching.analysis import Analysis
from bot.features.sessions.errors import WebReason
from bot.game.state import Control, GameState
from bot.i18n.markup import from_now
from bot.i18n.text import say
from bot.web.analysis_json import game_json
from bot.web.live import Reading
from bot.web.protocol import Json
from bot.web.viewer import Viewer


class Done(NamedTuple):
    """What a button came to: something to say, and somewhere to go."""

    notice: str = ""
    route: str = ""


Actions = dict[str, Callable[[Viewer, str], Awaitable[Done]]]


class RaceShown(NamedTuple):
    id: int
    # The viewer, among the players that its feed lists.
    you: str
    # Whether the race has gone on to where another screen is due.
    is_outdated: Callable[[Reading], bool]


_Blocks = Callable[[GameState], Awaitable[list[Json]]]


@dataclass
class Screen:
    route: str
    title: str
    blocks: list[Json] = field(default_factory=list)
    # A game takes the place of the blocks.
    state: GameState | None = None
    about: list[str] = field(default_factory=list)
    # Where its ending leads, and what a win offers.
    onwards: _Blocks | None = None
    on_win: _Blocks | None = None
    race: RaceShown | None = None
    # So does a past game.
    analysis: Analysis | None = None

    @property
    def race_id(self) -> int | None:
        return self.race.id if self.race else None

    def as_json(self) -> Json:
        fields = {name: getattr(self, name) for name in ("route", "title", "about", "blocks")}
        return {
            **fields,
            "you": self.race and self.race.you,
            "analysis": self.analysis and game_json(self.analysis),
        }

    async def win_of(self, state: GameState) -> list[Json]:
        return await self.on_win(state) if self.on_win else []

    async def ending_of(self, state: GameState) -> Json:
        lines = text("\n".join(state.text.result(state)))
        onwards = await self.onwards(state) if self.onwards else []
        if Control.REPLAY in state.allowed:
            onwards = _with_button(onwards, link(say("Review"), f"review/{state.id}"))
        return {"heading": state.text.heading(state), "blocks": [lines, *onwards]}


def _with_button(blocks: list[Json], added: Json) -> list[Json]:
    """At the end of their first row of buttons."""
    for n, block in enumerate(blocks):
        if isinstance(row := block.get("buttons"), list):
            return [*blocks[:n], buttons(*row, added), *blocks[n + 1 :]]
    return [*blocks, buttons(added)]


def text(sentence: str, style: str = "") -> Json:
    """The styles are "heading" and "small"."""
    return {"kind": "text", "text": sentence, "style": style}


def link(label: str, route: str, *, strong: bool = False) -> Json:
    return {"label": label, "route": route, "strong": strong}


def button(label: str, action: str, value: object, *, strong: bool = False) -> Json:
    return {"label": label, "action": action, "value": str(value), "strong": strong}


def buttons(*each: Json | None) -> Json:
    return {"kind": "buttons", "buttons": list(filter(None, each))}


def item(label: str, detail: str, *each: Json | None) -> Json:
    """A line of a list, with its buttons."""
    return {"kind": "item", "text": label, "detail": detail, "buttons": list(filter(None, each))}


def menu(label: str, options: Mapping[str, Json], chosen: str) -> Json:
    """Each option is a link or a button. The label is for screen readers."""
    index = list(options).index(chosen) if chosen in options else -1
    return {"kind": "menu", "label": label, "options": list(options.values()), "chosen": index}


def table(rows: Sequence[Sequence[str]], own: int | None) -> Json:
    return {"kind": "table", "rows": rows, "own": own}


def deadline(time: int) -> str:
    # Translators: {when} is such as "in 3 hours".
    return say("Deadline: {when}", when=from_now(time))


def number_in(value: str) -> int:
    if not re.fullmatch("[0-9]{1,19}", value) or int(value) >= 2**63:
        raise Refusal(WebReason.NOT_UNDERSTOOD)
    return int(value)

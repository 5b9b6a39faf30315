"""A game or a race as others see it, which is read once for all the pages that show it."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from bot.common.errors import DatabaseFault
from bot.features.races.models import Phase, Race, Racer
from bot.features.races.text import progress_of, status_of
from bot.features.watching.models import PublicGame, Subject
from bot.game.errors import UnreadableGame
from bot.game.models import GameSlot
from bot.game.modes import Mode
from bot.game.requests import PlayRequest
from bot.i18n.language import Language, use_language
from bot.i18n.text import number, say
from bot.render.text import describe
from bot.services import Services
from bot.web.protocol import Json, encode

# In seconds. A move made through this process is told sooner than one that has to be looked for.
_SOONEST, _POLL = 0.14, 0.3
_RIVALS = 3
# More would cost a phone its frames.
_BOARDS_WATCHED = 6


def _of_game(game: PublicGame) -> Json:
    figures = say("Score {score} · Moves {moves}", score=game.score, moves=game.moves)
    player = {"id": "", "name": "", "place": "", "progress": figures}
    board = {"ranks": list(game.board.ranks), "alt": describe(game.board, game.score)}
    return {"status": "", "opensAt": None, "players": [player | board]}


def _player(race: Race, racer: Racer, has_begun: bool, has_board: bool) -> Json:
    return {
        "id": str(racer.joined),
        "name": racer.name,
        "place": number(racer.place) if has_begun else "",
        "progress": progress_of(race, racer) if has_begun else "",
        "ranks": list(racer.board.ranks) if racer.board and has_board else None,
    }


def _of_race(race: Race, now: float, racer_id: str | None) -> Json:
    """Only the boards that the page draws, as it may be on a slow line."""
    phase, racers = race.phase(now), race.racers
    has_begun = phase in (Phase.RUNNING, Phase.FINISHED)
    opens_at = race.opens_at if phase is Phase.RUNNING else None
    fields = {"status": status_of(race, now), "opensAt": opens_at}
    own = next((n for n, racer in enumerate(racers) if str(racer.joined) == racer_id), None)
    if own is None:
        watched = [racer for racer in racers if racer.allows_watchers][:_BOARDS_WATCHED]
        players = [_player(race, racer, has_begun, racer in watched) for racer in racers]
        return {**fields, "players": players}
    # Two ahead and one behind, where there are that many.
    first = max(min(own - 2, len(racers) - _RIVALS - 1), 0)
    rivals = [racer for racer in racers if racer is not racers[own]][first : first + _RIVALS]
    players = [_player(race, racer, has_begun, has_board=True) for racer in rivals]
    return {**fields, "players": players, "standing": f"{racers[own].place} / {len(racers)}"}


class Reading:
    """What there was to see at one moment. None if it was gone."""

    def __init__(self, shown: Race | PublicGame | None, now: float) -> None:
        self.shown = shown
        self.phase = shown.phase(now) if isinstance(shown, Race) else None
        self._now = now
        self._messages: dict[tuple[Language, str | None], str] = {}

    def message(self, language: Language, racer_id: str | None = None) -> str | None:
        """For a racer at their board, or else for a watcher. None if nothing may be shown."""
        shown, key = self.shown, (language, racer_id)
        if shown is None or (isinstance(shown, PublicGame) and not shown.is_open):
            return None
        if key not in self._messages:
            with use_language(language):
                fields = (
                    _of_race(shown, self._now, racer_id)
                    if isinstance(shown, Race)
                    else _of_game(shown)
                )
            self._messages[key] = encode({"type": "live", **fields})
        return self._messages[key]


Listener = Callable[[Reading], Awaitable[None]]


class _Feed:
    def __init__(self, services: Services, subject: Subject) -> None:
        # With the last reading that each was given.
        self.listeners: dict[Listener, Reading | None] = {}
        self.is_behind = asyncio.Event()
        # Where its moves are made. A race's has no player.
        self.slot = GameSlot(Mode.RACE, scope=subject.id) if subject.is_race else None
        self._services = services
        self._subject = subject
        self._reading: Reading | None = None
        self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while True:
            self.is_behind.clear()
            with suppress(DatabaseFault, UnreadableGame):
                await self._publish()
            shown = self._reading and self._reading.shown
            until_open = (
                shown.opens_at - self._services.clock.now() if isinstance(shown, Race) else 0
            )
            if 0 < until_open < _POLL + _SOONEST:
                # On the dot, so that all boards open together.
                await asyncio.sleep(until_open)
                continue
            await asyncio.sleep(_SOONEST)
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL - _SOONEST):
                    await self.is_behind.wait()

    async def _publish(self) -> None:
        now = self._services.clock.now()
        new, old = Reading(await self._services.watching.read(self._subject), now), self._reading
        reading = old if old and (old.shown, old.phase) == (new.shown, new.phase) else new
        self._reading = reading
        if isinstance(reading.shown, PublicGame):
            self.slot = reading.shown.slot
        for listener, last in list(self.listeners.items()):
            if last is not reading and listener in self.listeners:
                self.listeners[listener] = reading
                # Sending never waits: the flood guard cuts a page that has stopped reading.
                with suppress(ConnectionError):
                    await listener(reading)


class Feeds:
    def __init__(self, services: Services) -> None:
        # By game or race: those who came by a link to watch, through this process.
        self.watchers: Counter[int] = Counter()
        self._services = services
        self._feeds: dict[Subject, _Feed] = {}
        services.games.observers.append(self._note_move)

    @contextmanager
    def following(self, subject: Subject, listener: Listener) -> Iterator[None]:
        if subject not in self._feeds:
            self._feeds[subject] = _Feed(self._services, subject)
        feed = self._feeds[subject]
        feed.listeners[listener] = None
        feed.is_behind.set()
        try:
            yield
        finally:
            del feed.listeners[listener]
            if not feed.listeners:
                self._feeds.pop(subject).task.cancel()

    def _note_move(self, request: PlayRequest) -> None:
        slot = request.slot
        moved = slot._replace(player_id=0) if slot.mode is Mode.RACE else slot
        for feed in self._feeds.values():
            if feed.slot == moved:
                feed.is_behind.set()

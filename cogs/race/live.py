"""Keeping a race's card up to date, and opening its boards.

Both read the race from the database, so they see what is done on the web, and in any process.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.ids import new_id
from bot.features.races.models import COUNTDOWN_SECONDS, Phase, Race, RaceCard
from bot.game.errors import UnreadableGame, explain
from bot.game.models import Actor
from bot.i18n.language import Language, current_language, language_for, use_language
from bot.i18n.text import say
from cogs._client import GameClient
from cogs._kit.cards import Card
from cogs._kit.reply import UNDELIVERED, Reply
from cogs._live import EDIT_SECONDS, POLL_SECONDS, LiveMessage
from cogs.race.cards import closed_board, race_card

# Nobody can start a game night early, so its long lobby is read less often.
_WAITING_POLL_SECONDS = 5.0


class LiveCards:
    def __init__(self, client: GameClient) -> None:
        self._client = client
        self._clock = client.services.clock
        self._races = client.services.races
        client.live.start("race cards", self._resume)

    def follow(self, card: RaceCard) -> None:
        self._client.live.start(("race card", card.race_id), partial(self._follow, card))

    def is_following(self, race_id: int) -> bool:
        return self._client.live.is_running(("race card", race_id))

    async def _resume(self) -> None:
        """After a restart, each process takes up the cards of its own shards."""
        client = self._client
        await self._clock.is_known.wait()
        await client.wait_until_ready()
        for card in await self._races.cards():
            if card.token and (card.guild_id >> 22) % (client.shard_count or 1) in client.shards:
                self.follow(card)

    async def _follow(self, card: RaceCard) -> None:
        edit = partial(self._client.live.edit_by_token, card.token, card.message_id)
        # It has only just been posted.
        await asyncio.sleep(EDIT_SECONDS)
        with use_language(language_for(card.locale)), suppress(TimeoutError):
            async with asyncio.timeout(card.expires_at - self._clock.now()):
                await LiveMessage(edit).follow(self._cards(card.race_id))
        await self._races.forget_token(card.race_id)

    async def _cards(self, race_id: int) -> AsyncIterator[Card]:
        while True:
            now = int(self._clock.now())
            race = await self._races.settle_if_due(race_id, now)
            yield race_card(race, now, self._client.has_web)
            if race.is_settled:
                break
        # Afterwards, so that the medals do not wait for the drawing.
        if replay := await self._races.replay(race):
            yield race_card(race, now, self._client.has_web, replay)


class _ClosedBoard(NamedTuple):
    actor: Actor
    token: str
    message_id: int
    language: Language
    shows: Phase


class ClosedBoards:
    """The private boards that this process has sent, and that wait for their race's start."""

    def __init__(self, client: GameClient) -> None:
        self._client = client
        self._services = client.services
        self._boards: dict[int, dict[int, _ClosedBoard]] = {}

    async def send(self, reply: Reply, race: Race) -> None:
        actor, phase = reply.actor, race.phase(reply.actor.time)
        await reply.send(await self._card(actor, race, actor.time), private=True)
        if not (phase.is_before_start and reply.sent_id):
            return
        # Only a racer's newest board opens, so pressing Join over and over adds no work.
        boards = self._boards.setdefault(race.id, {})
        older = boards.get(actor.player_id)
        boards[actor.player_id] = _ClosedBoard(
            actor, reply.interaction.token, reply.sent_id, current_language(), phase
        )
        self._client.live.start(("race boards", race.id), partial(self._open_all, race.id))
        if older:
            replaced = Card(say("A newer board has taken this one's place."))
            with suppress(*UNDELIVERED):
                await self._client.live.edit_by_token(older.token, older.message_id, replaced)

    async def _open_all(self, race_id: int) -> None:
        clock = self._services.clock
        while boards := self._boards.get(race_id):
            now = clock.now()
            race = await self._services.races.scoreboard(race_id, now)
            phase = race.phase(now)
            # Each by itself, so that one slow edit holds up no other board.
            for board in boards.values():
                if board.shows is not phase:
                    update = partial(self._update, board, race, now)
                    self._client.live.start(("race board", board.message_id), update)
            until_open = race.opens_at - clock.now()
            if race.is_planned and until_open > COUNTDOWN_SECONDS + _WAITING_POLL_SECONDS:
                await asyncio.sleep(_WAITING_POLL_SECONDS)
            elif phase.is_before_start:
                await asyncio.sleep(min(POLL_SECONDS, until_open))
            else:
                await asyncio.sleep(POLL_SECONDS)
        self._boards.pop(race_id, None)

    async def _update(self, board: _ClosedBoard, race: Race, now: float) -> None:
        actor, phase = board.actor._replace(id=new_id(now), time=int(now)), race.phase(now)
        with use_language(board.language):
            try:
                card = await self._card(actor, race, now)
            except (Refusal, UnreadableGame) as error:
                card = Card(explain(error))
            # Not tried again: an opening that did land would be sent over the racer's moves.
            with suppress(*UNDELIVERED):
                await self._client.live.edit_by_token(board.token, board.message_id, card)
        boards = self._boards.get(race.id, {})
        if boards.get(actor.player_id) is board:
            if phase.is_before_start:
                boards[actor.player_id] = board._replace(shows=phase)
            else:
                del boards[actor.player_id]

    async def _card(self, actor: Actor, race: Race, now: float) -> Card:
        services, phase = self._services, race.phase(now)
        if phase.is_before_start:
            return closed_board(
                actor,
                race,
                now,
                await services.preferences.of(actor.player_id),
                self._client.has_web,
            )
        if phase.has_ended:
            return race_card(race, now, self._client.has_web)
        state = await services.games.look(actor, await services.races.enter(actor, race.id))
        return self._client.boards.card(actor, state)

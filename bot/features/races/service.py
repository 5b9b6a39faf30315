"""Races: up to 25 players, the same tiles, at the same moment.

No board is dealt before the start, so until then there is no tile to see and none to move.
"""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.ids import new_id, tenth_of
from bot.common.keyed_lock import KeyedLock
from bot.db.database import Database, Statement, retrying
from bot.db.erase_guard import guarding_erases
from bot.engine.challenge import new_challenge
from bot.engine.game import SEED_BYTES, Game
from bot.engine.rules import Rules
from bot.features.races import store
from bot.features.races.errors import RaceReason
from bot.features.races.models import (
    COUNTDOWN_SECONDS,
    LAST_SECONDS,
    LOBBY_SECONDS,
    MINUTES,
    MOST_RACERS,
    RACE_LOBBY,
    OpenRace,
    Phase,
    Race,
    RaceCard,
    Racer,
    RaceState,
)
from bot.features.races.text import RaceText
from bot.game import removals
from bot.game import store as games
from bot.game.errors import RankingReason, UnreadableGame
from bot.game.hooks import Deal, Hooks, ModeHooks, Rival
from bot.game.models import Actor, GameSlot, SavedGame
from bot.game.modes import Mode
from bot.jobs import outbox
from bot.jobs.outbox import Announcement
from bot.jobs.scheduler import Scheduler
from bot.render.replay import Lane

# For moves made at the last moment to be saved.
_GRACE_SECONDS = 2
_LEADERS = 3


def _opening_at(race: Race, opens_at: int) -> Race:
    return replace(race, opens_at=opens_at, ends_at=opens_at + 60 * MINUTES[race.rules])


def _is_where(race: Race, actor: Actor) -> bool:
    if race.guild_id:
        return race.guild_id == actor.guild_id
    return race.channel_id == actor.channel_id


def _obstacle_to_joining(race: Race, actor: Actor) -> RaceReason | None:
    phase = race.phase(actor.time)
    if not _is_where(race, actor):
        return RaceReason.GONE
    if phase.has_ended:
        return RaceReason.OVER
    if phase is Phase.RUNNING:
        return RaceReason.STARTED
    return RaceReason.FULL if len(race.racers) >= MOST_RACERS else None


def _is_due(race: Race, now: int) -> bool:
    phase = race.phase(now)
    if phase is Phase.FINISHED and not race.has_everyone_finished:
        return now >= race.ends_at + _GRACE_SECONDS
    return phase.has_ended


def _settlement(race: Race, now: int) -> list[Statement]:
    race = replace(race, is_settled=True, ends_at=min(race.ends_at, now))
    statements = [store.update(race), store.close_games(race)]
    statements += [store.note_place(race, racer) for racer in race.racers]
    for winner in race.winners if race.guild_id else ():
        statements += store.add_win(race, winner, new_id(now))
    return statements


def opening_lobby(guild_id: int, rules: Rules, starts_at: int, now: int) -> list[Statement]:
    """A game night's race. One that opens late still has a lobby of the usual length."""
    race = Race(new_id(now), guild_id, 0, rules, RaceState.ALONE, 0, 0, (), is_planned=True)
    race = _opening_at(race, max(starts_at, now + LOBBY_SECONDS))
    return [
        store.insert(race, secrets.token_bytes(SEED_BYTES)),
        outbox.add(Announcement(RACE_LOBBY, race.id), now),
    ]


class RaceService(ModeHooks):
    text = RaceText()

    def __init__(
        self,
        database: Database,
        hooks: Hooks,
        scheduler: Scheduler,
        draw: Callable[[Sequence[Lane]], Awaitable[bytes]],
    ) -> None:
        super().__init__(database)
        hooks[Mode.RACE] = self
        scheduler.add(self.settle_all_overdue)
        scheduler.add(self.forget_expired_tokens)
        self._draw = draw
        # So that a crowd's joins do not all conflict with each other.
        self._joining = KeyedLock()

    async def begin(self, actor: Actor, rules: Rules) -> tuple[Race, bool]:
        """A lobby with the actor in it, and True. Or else the channel's own race, and False."""
        await self._refuse_banned(actor)

        async def attempt() -> tuple[Race, bool]:
            for race_id in await store.in_channel(self._database, actor.channel_id):
                if not (race := await self.settle_if_due(race_id, actor.time)).is_settled:
                    return race, False
            host = Racer(actor.player_id, actor.name, actor.id, is_host=True, place=1)
            where = (actor.guild_id or 0, actor.channel_id)
            race = Race(new_id(actor.time), *where, rules, RaceState.ALONE, 0, 0, (host,))
            race = _opening_at(race, actor.time + LOBBY_SECONDS + COUNTDOWN_SECONDS)
            await self._database.commit(
                store.insert(race, secrets.token_bytes(SEED_BYTES)), store.add_racer(race.id, host)
            )
            return race, True

        return await retrying(attempt)

    async def open_races(self) -> list[OpenRace]:
        return await store.open_races(self._database)

    async def scoreboard(self, race_id: int, now: float) -> Race:
        """What anyone may see of a race. It is one read, and waits for nobody's turn."""
        race = await store.load(self._database, race_id)
        if race is None:
            raise Refusal(RaceReason.GONE)
        return race.as_seen_at(now)

    async def join(self, actor: Actor, race_id: int) -> Race:
        """It changes nothing for someone who is in already."""

        async def attempt() -> Race:
            race = await self.scoreboard(race_id, actor.time)
            if race.racer(actor.player_id):
                return race
            if obstacle := _obstacle_to_joining(race, actor):
                raise Refusal(obstacle)
            await self._refuse_banned(actor)
            await self._database.commit(
                store.update(replace(race, state=RaceState.ON)),
                store.add_racer(race_id, Racer(actor.player_id, actor.name, actor.id)),
            )
            return await self.scoreboard(race_id, actor.time)

        with guarding_erases():
            async with self._joining.at(race_id):
                return await retrying(attempt)

    async def start(self, actor: Actor, race_id: int) -> Race:
        """Begin the countdown. It changes nothing once the lobby is over."""

        async def attempt() -> Race:
            race = await self._hosted(actor, race_id)
            if race.phase(actor.time) is Phase.LOBBY:
                race = replace(race, state=RaceState.ON)
                race = _opening_at(race, actor.time + COUNTDOWN_SECONDS)
                await self._database.commit(store.update(race))
            return race

        return await retrying(attempt)

    async def cancel(self, actor: Actor, race_id: int, *, by_manager: bool = False) -> Race:
        """For `by_manager`, the caller has checked that the actor manages the race's server."""

        async def attempt() -> Race:
            if by_manager:
                race = await self.scoreboard(race_id, actor.time)
            else:
                race = await self._hosted(actor, race_id)
            phase = race.phase(actor.time)
            if phase is Phase.RUNNING:
                raise Refusal(RaceReason.TOO_LATE_TO_CANCEL)
            if phase.is_before_start:
                race = replace(race, state=RaceState.CANCELLED, is_settled=True)
                await self._database.commit(*_settlement(race, actor.time))
            return race

        return await retrying(attempt)

    async def enter(self, actor: Actor, race_id: int) -> GameSlot:
        """A racer's slot, with their board on it. Refused before the start."""
        return await self._deal_once(actor, GameSlot(Mode.RACE, actor.player_id, race_id))

    async def deal(self, actor: Actor, slot: GameSlot, size: int) -> Deal:
        race = await self.scoreboard(slot.scope, actor.time)
        phase = race.phase(actor.time)
        if phase is not Phase.RUNNING:
            raise Refusal(RaceReason.OVER if phase.has_ended else RaceReason.NOT_OPEN)
        if not race.racer(actor.player_id):
            raise Refusal(RaceReason.STARTED)
        seed = await store.seed(self._database, race.id)
        if race.rules.has_points:
            return Deal(new_challenge(seed, race.rules), race.ends_at)
        return Deal(replace(Game.new(seed), rules=race.rules), race.ends_at)

    async def finish(self, actor: Actor, saved: SavedGame) -> list[Statement]:
        race = await store.load(self._database, saved.slot.scope)
        racer = race and race.racer(actor.player_id)
        if not (race and racer and racer.tenths is None and saved.game.is_complete):
            return []
        if race.phase(actor.time).has_ended:
            return []
        tenths = max(10 * (actor.time - race.opens_at) + tenth_of(actor.id), 1)
        statements = [store.note_finish(race.id, actor.player_id, tenths)]
        # Not in a race for points, where keys would take time away from buttons.
        if not race.rules.has_points and actor.time + LAST_SECONDS < race.ends_at:
            race = replace(race, ends_at=actor.time + LAST_SECONDS)
            statements.append(store.close_games(race))
        return [store.update(race), *statements]

    async def result(self, actor: Actor, saved: SavedGame) -> Race | None:
        with suppress(Refusal):
            return await self.settle_if_due(saved.slot.scope, actor.time)
        return None

    async def rivals(self, actor: Actor, slot: GameSlot) -> list[Rival]:
        race = await self.scoreboard(slot.scope, actor.time)
        return [Rival(racer.player_id, racer.name) for racer in race.racers[:2]]

    def forget_guild(self, guild_id: int) -> list[Statement]:
        return store.forget_guild(guild_id)

    async def settle_if_due(self, race_id: int, now: int) -> Race:
        """Like `scoreboard`, but a race that has ended gets its final places, and its win."""

        async def attempt() -> Race:
            race = await self.scoreboard(race_id, now)
            if race.is_settled or not _is_due(race, now):
                return race
            await self._database.commit(*_settlement(race, now))
            return await self.scoreboard(race_id, now)

        with guarding_erases():
            return await retrying(attempt)

    async def settle_overdue(self, actor: Actor, guild_id: int) -> None:
        for race_id in await store.in_guild(self._database, guild_id):
            await self.settle_if_due(race_id, actor.time)

    async def settle_all_overdue(self, now: int) -> None:
        for race_id in await store.ended(self._database, now):
            await self.settle_if_due(race_id, now)

    async def replay(self, race: Race) -> tuple[list[Racer], bytes] | None:
        """The leaders of a settled race, and a GIF of their boards from left to right."""
        lanes = {}
        for racer in race.racers[:_LEADERS] if race.is_settled else ():
            with suppress(UnreadableGame):
                found = await games.load(
                    self._database, GameSlot(Mode.RACE, racer.player_id, race.id)
                )
                if found and racer.moves:
                    saved = found.saved
                    ends = racer.tenths or 10 * (saved.clicked_at - race.opens_at)
                    recording = await games.recording(self._database, saved)
                    lanes[racer] = Lane(recording, 10 * (saved.started_at - race.opens_at), ends)
        return (list(lanes), await self._draw(list(lanes.values()))) if lanes else None

    async def note_card(self, card: RaceCard) -> None:
        """So that the card can be kept up to date after a restart."""
        await self._database.commit(store.note_card(card))

    async def note_lobby(self, card: RaceCard, channel_id: int) -> None:
        """A game night is in whichever channel took its card."""
        where = store.note_channel(card.race_id, channel_id)
        await self._database.commit(where, store.note_card(card))

    async def cards(self) -> list[RaceCard]:
        """Those that may not yet show their race's end."""
        return await store.cards(self._database)

    async def forget_token(self, race_id: int) -> None:
        await self._database.commit(*store.forget_token(race_id))

    async def forget_expired_tokens(self, now: int) -> None:
        for card in await self.cards():
            if now >= card.expires_at:
                await self.forget_token(card.race_id)

    async def _hosted(self, actor: Actor, race_id: int) -> Race:
        race = await self.scoreboard(race_id, actor.time)
        racer = race.racer(actor.player_id)
        if not (racer and racer.is_host):
            raise Refusal(RaceReason.NOT_THE_HOST)
        return race

    async def _is_banned(self, actor: Actor) -> bool:
        status = await removals.rank_status(self._database, actor.player_id, actor.guild_id)
        return status.is_banned

    async def _refuse_banned(self, actor: Actor) -> None:
        if await self._is_banned(actor):
            raise Refusal(RankingReason.BANNED)

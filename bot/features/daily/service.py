"""The daily challenge: one for each UTC day, the same for everyone on this install."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from hashlib import blake2b

from bot.common.clock import DAY
from bot.common.errors import Refusal
from bot.common.keyed_lock import KeyedLock
from bot.db import meta
from bot.db.database import Database, Statement
from bot.engine.challenge import CHALLENGE_RULES, new_challenge
from bot.engine.game import SEED_BYTES, Game
from bot.engine.par import par_games, par_of
from bot.engine.rules import Rules
from bot.engine.streaks import streaks
from bot.features.daily import league, store
from bot.features.daily.errors import DailyReason
from bot.features.daily.league import League
from bot.features.daily.models import DailyResult, Share
from bot.features.daily.text import DailyText, PracticeText
from bot.game import scores, scoring
from bot.game import store as games
from bot.game.hooks import Deal, Hooks, ModeHooks
from bot.game.ladders import Ladder
from bot.game.models import Actor, GameSlot, SavedGame
from bot.game.modes import Mode
from bot.jobs.scheduler import Scheduler

SECRET = "daily_secret"
# Written by the migration that brought in points.
_LAST_CLASSIC_DAY = "last_classic_daily"


class _Practice(ModeHooks):
    """`DailyService.enter` deals its games."""

    text = PracticeText()


class DailyService(ModeHooks):
    text = DailyText()

    def __init__(self, database: Database, hooks: Hooks, scheduler: Scheduler) -> None:
        super().__init__(database)
        hooks[Mode.DAILY], hooks[Mode.PRACTICE] = self, _Practice(database)
        scheduler.add(self.forget_attempts)
        scheduler.add(self.prepare_pars)
        self._sharing, self._playing_par = KeyedLock(), KeyedLock()
        self._prepared_day = 0

    async def enter(self, actor: Actor) -> GameSlot:
        """The player's slot for today, with their one attempt on it."""
        mode = Mode.PRACTICE if await self.erased_attempt(actor, actor.day) else Mode.DAILY
        slot = await self._deal_once(actor, GameSlot(mode, actor.player_id, actor.day))
        await scoring.carry(self._database, actor, slot)
        return slot

    async def remember_attempt(self, actor: Actor) -> list[Statement]:
        """For an erase, which must not buy a second ranked attempt at the same tiles."""
        if actor.day not in await store.daily_starts(self._database, actor.player_id):
            return []
        return [meta.add(f"attempt:{await self._hash(actor.player_id, actor.day)}", str(actor.day))]

    async def erased_attempt(self, actor: Actor, day: int) -> str | None:
        """The hash that stands for the player's attempt, if they have erased it."""
        hashed = await self._hash(actor.player_id, day)
        return hashed if await meta.get(self._database, f"attempt:{hashed}") else None

    async def forget_attempts(self, now: int) -> None:
        for hashed, day in (await meta.named(self._database, "attempt")).items():
            if int(day) < now // DAY:
                await self._database.commit(meta.remove(f"attempt:{hashed}")._replace(guard=False))

    async def rules_on(self, day: int) -> Rules:
        """A whole day has the same rules, so that its ranking compares like with like."""
        last = await meta.get(self._database, _LAST_CLASSIC_DAY)
        return Rules.CLASSIC if last and day <= int(last) else CHALLENGE_RULES

    async def deal(self, actor: Actor, slot: GameSlot, size: int) -> Deal:
        return Deal(await self._start_on(actor.day), closes_at=(actor.day + 1) * DAY)

    async def prepare_pars(self, now: int) -> None:
        """Ahead of time, so that nobody who finishes waits for one."""
        database, today = self._database, now // DAY
        if today != self._prepared_day and await store.is_dealt(database, today):
            # Past days lack one only after an upgrade.
            past = [day for day in range(today - 7, today) if await store.is_dealt(database, day)]
            for day in (today, today + 1, *past):
                await self.par(day)
            self._prepared_day = today

    async def par(self, day: int) -> int | None:
        """None for a day under the classic rules."""
        if par := await store.par(self._database, day):
            return par
        async with self._playing_par.at(day):
            start = await self._start_on(day)
            if start.rules.has_points and not await store.par(self._database, day):
                positions = []
                for game in par_games(start):
                    positions.append(game)
                    # A click waits for one of the bot's moves at most.
                    await asyncio.sleep(0)
                await self._database.commit(store.add_par(day, par_of(positions)))
        return await store.par(self._database, day)

    async def league(
        self, guild_id: int, day: int, today: int, places: range, player_id: int = 0
    ) -> League:
        """These places, and the player's own, in the league of the week that has `day`."""
        days = {Ladder.DAILY.on(each): each for each in league.week_of(day)}
        played = await scores.occupied(self._database, guild_id, list(days))
        pars = {days[name]: par for name in played if (par := await self.par(days[name]))}
        return await league.standings(self._database, guild_id, pars, today, places, player_id)

    async def result(self, actor: Actor, saved: SavedGame) -> DailyResult:
        game, day = saved.game, saved.slot.scope
        standing = None
        if actor.guild_id is not None:
            standing = await scores.standing(
                self._database, actor.guild_id, Ladder.DAILY.on(day), actor.player_id
            )
        place = standing.place if standing and standing.score == game.tally else None
        starts = await store.daily_starts(self._database, actor.player_id)
        run = streaks((time for played, time in starts.items() if played <= day), day * DAY)
        is_final, par = actor.day > day, await self.par(day)
        return DailyResult(day, game.tally, game.moves, place, run.current, is_final, par)

    async def share(self, actor: Actor, day: int) -> Share:
        saved = await self._ended(actor, day)
        _, *moves = (await games.recording(self._database, saved)).positions()
        empty_cells = [len(game.board.empty_cells) for game in moves]
        result = await self.result(actor, saved)
        return Share(result, saved.game.rules, empty_cells, saved.game.is_over)

    async def has_shared(self, actor: Actor, day: int) -> bool:
        return await store.has_shared(self._database, actor, day)

    @asynccontextmanager
    async def sharing(self, actor: Actor, day: int) -> AsyncIterator[Share]:
        """Once for a player, day and channel. A share that fails does not count."""
        share = await self.share(actor, day)
        # A second tap waits, as it is not "already shared" until the first has gone through.
        claiming = self._database.claiming(store.add(actor, day), store.remove(actor, day))
        async with self._sharing.at(actor.player_id), claiming as is_first:
            if not is_first:
                raise Refusal(DailyReason.SHARED)
            yield share

    async def _start_on(self, day: int) -> Game:
        secret = await meta.secret(self._database, SECRET)
        seed = blake2b(day.to_bytes(8), key=secret, digest_size=SEED_BYTES).digest()
        return new_challenge(seed, await self.rules_on(day))

    async def _ended(self, actor: Actor, day: int) -> SavedGame:
        found = await games.load(self._database, GameSlot(Mode.DAILY, actor.player_id, day))
        if found is None and await self.erased_attempt(actor, day):
            raise Refusal(DailyReason.PRACTICE)
        if found is None or not (found.saved.game.is_over or found.saved.is_closed(actor.time)):
            raise Refusal(DailyReason.UNFINISHED)
        return found.saved

    async def _hash(self, player_id: int, day: int) -> str:
        key, attempt = await meta.secret(self._database, SECRET), f"{player_id} {day}".encode()
        return blake2b(attempt, key=key, person=b"attempt", digest_size=16).hexdigest()

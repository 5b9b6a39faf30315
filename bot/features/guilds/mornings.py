"""What a server hears when a daily has closed."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.common.clock import DAY
from bot.db.database import Database
from bot.engine.rules import Rules
from bot.features.coaching.service import CoachService
from bot.features.daily import store as daily_store
from bot.features.daily.service import DailyService
from bot.game import guild_store, scores
from bot.game import store as games
from bot.game.errors import UnreadableGame
from bot.game.guild_models import GuildSettings
from bot.game.ladders import Ladder
from bot.game.models import GameSlot, Ranking, Standing
from bot.game.modes import Mode

_PODIUM = 3
# Well within every server's upload limit.
_REPLAY_BYTES = 1_000_000


@dataclass(frozen=True)
class DayResults:
    day: int
    rules: Rules
    ranking: Ranking
    streak: int
    par: int | None
    # The winner's.
    replay: bytes | None


@dataclass(frozen=True)
class Morning:
    today: int
    daily: DayResults | None
    weeks_winner: Standing | None
    league_winner: Standing | None


class MorningService:
    def __init__(self, database: Database, daily: DailyService, coach: CoachService) -> None:
        self._database = database
        self._daily = daily
        self._coach = coach

    async def queue(self, now: int) -> None:
        await guild_store.queue_mornings(self._database, now)

    async def news(self, settings: GuildSettings, today: int) -> Morning | None:
        """What has closed since the last morning. Of several dailies, only the latest."""
        day = await daily_store.last_daily(
            self._database, settings.id, settings.reported_day, today - 1
        )
        daily = await self._results(settings.id, day, today) if day else None
        weeks_winner = league_winner = None
        if Ladder.WEEK.on(settings.reported_day + 1) != Ladder.WEEK.on(today):
            last_week = Ladder.WEEK.on(today - 7)
            weeks_winner = await scores.winner(self._database, settings.id, last_week)
            league = await self._daily.league(settings.id, today - 7, today, range(1, 2))
            league_winner = next(iter(league.listed), None)
        if daily or weeks_winner or league_winner:
            return Morning(today, daily, weeks_winner, league_winner)
        return None

    async def note_told(self, settings: GuildSettings, today: int) -> None:
        await self._database.commit(guild_store.change(settings.id, reported_day=today - 1))

    async def _results(self, guild_id: int, day: int, today: int) -> DayResults | None:
        ranking = await scores.ranking(self._database, guild_id, Ladder.DAILY.on(day), _PODIUM)
        if not ranking.top:
            return None
        top = await daily_store.mark_unfinished(self._database, day, ranking.top)
        return DayResults(
            day,
            await self._daily.rules_on(day),
            replace(ranking, top=top),
            await daily_store.streak(self._database, guild_id, day),
            await self._daily.par(day),
            await self._replay(GameSlot(Mode.DAILY, ranking.top[0].player_id, day), today * DAY),
        )

    async def _replay(self, slot: GameSlot, now: int) -> bytes | None:
        with suppress(UnreadableGame):
            found = await games.load(self._database, slot)
            if found and found.saved.may_reveal(slot.mode.terms.replay, now):
                return await self._coach.replays.draw(found.saved, _REPLAY_BYTES)
        return None

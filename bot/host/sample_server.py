"""A server with a week of games by bots, for the demo and for the cards that `doctor` tries."""

import asyncio
import random
from datetime import UTC, datetime
from typing import NamedTuple

from bot.common.clock import DAY, HOUR
from bot.common.ids import new_id
from bot.db.database import Database
from bot.engine.board import Board, Direction
from bot.engine.rules import Rules
from bot.features.calendar.models import When
from bot.features.duels.models import Duel, Duelist
from bot.features.races.models import Race
from bot.game import store as games
from bot.game.models import Actor, GameSlot
from bot.game.modes import Mode
from bot.game.requests import Action, PlayRequest, stamp_of
from bot.services import Services

# Each one's name, and the share of its moves that it makes at random.
BOTS = {"🤖 Steady bot": 0.0, "🤖 Quick bot": 0.02, "🤖 Slow bot": 0.04, "🤖 Sloppy bot": 0.1}
# Each pair of cells that touch, on the classic board.
_NEIGHBOURS = [(n, n + 4) for n in range(12)] + [(n, n + 1) for n in range(16) if n % 4 < 3]
# Any will do. A move that is made in no message passes for one on the web.
_MESSAGE_ID = 1


class Player(NamedTuple):
    id: int
    name: str


def choose_move(board: Board, slips: float) -> Direction:
    """Towards empty cells and like neighbours. The coach would take too long over a week."""
    worths = {}
    for direction in Direction:
        if (ranks := board.slide(direction).board.ranks) != board.ranks:
            roughness = sum([abs(ranks[a] - ranks[b]) for a, b in _NEIGHBOURS])
            # Ties fall at random, so that two bots on the same tiles do not play the same game.
            worths[direction] = 2 * ranks.count(0) - roughness + random.random()
    return (
        random.choice(list(worths))
        if random.random() < slips
        else max(worths, key=worths.__getitem__)
    )


class SampleServer:
    def __init__(
        self,
        services: Services,
        database: Database,
        guild_id: int,
        channel_id: int,
        bots: list[Player],
        *,
        is_brief: bool = False,
    ) -> None:
        """`is_brief` has fewer days, and games that are soon lost."""
        self._is_brief = is_brief
        self.services = services
        self._database = database
        self.guild_id = guild_id
        self.channel_id = channel_id
        self.bots = bots
        self.past_race: Race | None = None

    def actor(self, player: Player, time: float | None = None) -> Actor:
        time = time or self.services.clock.now()
        return Actor(new_id(time), int(time), *player, self.guild_id, self.channel_id)

    def in_days(self, days: int) -> When:
        """Every week from the evening of that day."""
        day = datetime.fromtimestamp(self.services.clock.now() + days * DAY, UTC)
        return When(day.weekday(), hour=19, is_weekly=True)

    async def fill(self, visitor: Player) -> None:
        """The visitor is left with games to review, one under way, and a duel to answer."""
        services, now = self.services, int(self.services.clock.now())
        # In order of time, as ids only grow.
        for day in range(now // DAY - (2 if self._is_brief else 7), now // DAY):
            players = [*self.bots, *[visitor] * (day >= now // DAY - 3)]
            await asyncio.gather(*(self._daily(each, day * DAY + 9 * HOUR) for each in players))
            await self.solo(self.bots[day % len(self.bots)], day * DAY + 10 * HOUR)
        evening = now // DAY * DAY - 6 * HOUR
        # Chosen yesterday, so that yesterday's results are still to be posted.
        await services.guilds.choose_channel(self.actor(visitor, evening), "", self.channel_id)
        self.past_race = await self._race(evening)
        await self._duel(self.bots[2], visitor, evening + HOUR)
        await self.solo(visitor, evening + 2 * HOUR)

        today = max(now - HOUR, now // DAY * DAY)
        event = await services.events.start(self.actor(visitor, today), "Bots' cup", 3 * DAY)

        async def play_today(bot: Player) -> None:
            await self._daily(bot, today)
            await self._new_game(bot, GameSlot(Mode.EVENT, bot.id, event.id), today)

        await asyncio.gather(*map(play_today, self.bots))
        await self.solo(self.bots[0], today)
        await services.calendar.plan_game_night(self.actor(visitor), self.in_days(2), Rules.TO_512)
        await self.solo(visitor, now, most_moves=40 if self._is_brief else 90)
        await services.duels.challenge(self.actor(self.bots[1]), Duelist(*visitor), announce=True)

    async def solo(self, player: Player, time: float, most_moves: int | None = None) -> None:
        await self._new_game(player, GameSlot(Mode.SOLO, player.id), time, most_moves)

    async def play(
        self, player: Player, slot: GameSlot, time: float, most_moves: int | None = None
    ) -> None:
        """Play on to the end, at a move a second, but never into the future.

        Only the last move goes through the game service, which ranks the game and settles it.
        """
        found = await games.load(self._database, slot)
        if found is None or found.saved.game.is_over:
            return
        saved, slips = found.saved, BOTS.get(player.name, 0.03)
        if self._is_brief and slot.mode is not Mode.RACE:
            slips = 0.7
        game, move = saved.game, choose_move(saved.game.board, slips)
        while not (after := game.move(move)).is_over and after.moves != most_moves:
            game, move = after, choose_move(after.board, slips)
        first = self.actor(player, time)
        saved = saved._replace(game=game.without_undo(), click_id=first.id, clicked_at=first.time)
        await self._database.commit(*games.update(saved))
        last = self.actor(player, min(time + game.moves, self.services.clock.now()))
        await self.services.games.play(
            PlayRequest(last, slot, Action.MOVE, stamp_of(saved), [move], message_id=_MESSAGE_ID)
        )

    async def play_duel(self, player: Player, duel: Duel, time: float) -> None:
        slot = await self.services.duels.enter(self.actor(player, time), duel)
        await self.play(player, slot, time)

    async def _new_game(
        self, player: Player, slot: GameSlot, time: float, most_moves: int | None = None
    ) -> None:
        state = await self.services.games.open(self.actor(player, time), slot)
        if state.is_over:
            actor, action = self.actor(player, time), Action.START_OVER
            await self.services.games.play(
                PlayRequest(actor, slot, action, state.stamp, message_id=_MESSAGE_ID)
            )
        await self.play(player, slot, time, most_moves)
        if most_moves and (await self.services.games.look(self.actor(player), slot)).is_over:
            await self._new_game(player, slot, time, most_moves)

    async def _daily(self, player: Player, time: int) -> None:
        await self.play(player, await self.services.daily.enter(self.actor(player, time)), time)

    async def _duel(self, challenger: Player, opponent: Player, time: int) -> None:
        duels = self.services.duels
        duel, _ = await duels.challenge(self.actor(challenger, time), Duelist(*opponent))
        duel = await duels.answer(self.actor(opponent, time), duel.id, accept=True)
        for player in (challenger, opponent):
            await self.play_duel(player, duel, time)

    async def _race(self, time: int) -> Race:
        races, host = self.services.races, self.bots[0]
        race, _ = await races.begin(self.actor(host, time), Rules.TO_256)
        for bot in self.bots:
            await races.join(self.actor(bot, time), race.id)
        race = await races.start(self.actor(host, time), race.id)
        slots = [await races.enter(self.actor(bot, race.opens_at), race.id) for bot in self.bots]
        for bot, slot in zip(self.bots, slots, strict=True):
            await self.play(bot, slot, race.opens_at)
        return await races.settle_if_due(race.id, time + HOUR)

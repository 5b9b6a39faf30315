"""The demo's rivals: bots that join each race, and play it through the same services as anyone."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.common.errors import Refusal
from bot.common.ids import new_id
from bot.features.races.models import Phase, Race
from bot.game.models import Actor
from bot.game.requests import Action, PlayRequest
from bot.game.state import Control
from bot.services import Services

# Each one's name, and the seconds that it takes over a move.
_BOTS = {"🤖 Quick bot": 0.7, "🤖 Slow bot": 1.3}
# The share of moves made at random, so that a person can beat them for points too.
_CARELESS = 0.15


async def _take_turn(services: Services, actor: Actor) -> None:
    for offered in await services.races.open_races():
        await _move(services, actor, await services.races.join(actor, offered.id))


async def _move(services: Services, actor: Actor, race: Race) -> None:
    if race.phase(actor.time) is not Phase.RUNNING:
        return
    state = await services.games.look(actor, await services.races.enter(actor, race.id))
    if Control.RESTART in state.allowed:
        await services.games.play(PlayRequest(actor, state.slot, Action.START_OVER, state.stamp))
    elif Control.MOVE in state.allowed:
        if random.random() < _CARELESS:
            way = random.choice(list(state.board.legal_moves()))
        else:
            way = await services.coach.hint(actor, state.board)
        await services.games.play(PlayRequest(actor, state.slot, Action.MOVE, state.stamp, [way]))


@asynccontextmanager
async def racing_bots(services: Services, guild_id: int, channel_id: int) -> AsyncIterator[None]:
    async def race(player_id: int, name: str) -> None:
        while True:
            await asyncio.sleep(_BOTS[name] * random.uniform(0.5, 1.5))
            now = services.clock.now()
            actor = Actor(new_id(now), int(now), player_id, name, guild_id, channel_id)
            with suppress(Refusal):
                await _take_turn(services, actor)

    tasks = [asyncio.create_task(race(*bot)) for bot in enumerate(_BOTS, start=1)]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

"""The demo's rivals: bots that join each race and accept each duel, through the usual services."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.common.errors import Refusal
from bot.features.duels.models import DuelState
from bot.features.races.models import Phase, Race
from bot.game.models import Actor
from bot.game.requests import Action, PlayRequest
from bot.game.state import Control
from bot.host.sample_server import Player, SampleServer
from bot.services import Services

# The seconds that each bot takes over a move in a race.
_PACES = (1.0, 0.7, 1.3, 1.6)
# The share of moves made at random, so that a person can beat them for points too.
_CARELESS = 0.15


async def _race(services: Services, actor: Actor, race: Race) -> None:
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


async def _take_turn(server: SampleServer, bot: Player) -> None:
    services, actor = server.services, server.actor(bot)
    for duel in await services.duels.of_player(actor, bot.id):
        if duel.state is DuelState.PLAYING:
            await server.play_duel(bot, duel, actor.time)
        elif duel.state is DuelState.OFFERED and duel.opponent.player_id == bot.id:
            await services.duels.answer(actor, duel.id, accept=True)
    for offered in await services.races.open_races():
        await _race(services, actor, await services.races.join(actor, offered.id))


@asynccontextmanager
async def playing_bots(server: SampleServer) -> AsyncIterator[None]:
    async def play(bot: Player, pace: float) -> None:
        while True:
            await asyncio.sleep(pace * random.uniform(0.5, 1.5))
            with suppress(Refusal):
                await _take_turn(server, bot)

    tasks = [asyncio.create_task(play(*each)) for each in zip(server.bots, _PACES, strict=True)]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

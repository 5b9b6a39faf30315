from bot.common.clock import DAY
from bot.engine.board import Direction
from bot.game.models import GameSlot
from bot.game.modes import Mode
from bot.game.requests import Action, PlayRequest
from tests.rig.arrange import NOON, actor, game_at, put_game


async def test_an_event_is_won_by_its_best_attempt_once_it_has_ended(services, database):
    for days, attempts in enumerate([[(1, 300), (2, 200)], [(1, 500), (2, 500), (2, 900)]]):
        now = NOON + days * DAY
        event = await services.events.start(actor(time=now), "Cup", DAY)
        for player, score in attempts:
            who, slot = actor(player, time=now), GameSlot(Mode.EVENT, player, event.id)
            await services.games.open(who, slot)
            await put_game(database, slot, game_at("0 2 2 0" + "/0 0 0 0" * 3, score=score - 4))
            stamp = (await services.games.look(who, slot)).stamp
            await services.games.play(PlayRequest(who, slot, Action.MOVE, stamp, [Direction.LEFT]))

    async def records(time):
        return [(await services.stats.record(actor(time=time), n)).events for n in (1, 2, 3)]

    assert await records(event.ends_at - 1) == [(2, 1, 500), (2, 0, 900), (0, 0, 0)]
    assert await records(event.ends_at) == [(2, 1, 500), (2, 1, 900), (0, 0, 0)]

from bot.common.clock import DAY
from bot.engine.board import Direction
from bot.game.models import Seat
from bot.game.modes import Mode
from bot.game.requests import Act, Gesture
from tests.rig.arrange import NOON, game_at, seat_game, visit


async def test_an_event_is_won_by_its_best_attempt_once_it_has_ended(services, database):
    for days, attempts in enumerate([[(1, 300), (2, 200)], [(1, 500), (2, 500), (2, 900)]]):
        now = NOON + days * DAY
        event = await services.events.start(visit(time=now), "Cup", DAY)
        for player, score in attempts:
            who, seat = visit(player, time=now), Seat(Mode.EVENT, player, event.id)
            await services.core.open(who, seat)
            await seat_game(database, seat, game_at("0 2 2 0" + "/0 0 0 0" * 3, score=score - 4))
            stamp = (await services.core.look(who, seat)).stamp
            await services.core.play(Gesture(who, seat, Act.MOVE, stamp, [Direction.LEFT]))

    async def records(time):
        return [(await services.profiles.record(visit(time=time), n)).events for n in (1, 2, 3)]

    assert await records(event.ends_at - 1) == [(2, 1, 500), (2, 0, 900), (0, 0, 0)]
    assert await records(event.ends_at) == [(2, 1, 500), (2, 1, 900), (0, 0, 0)]

"""A player's duels: the list, and each one from its offer to its rematch."""

from functools import partial

from bot.common.clock import DAY
from bot.common.errors import Refusal
from bot.features.duels.errors import DuelReason
from bot.features.duels.models import Duel, DuelState
from bot.features.duels.text import (
    duelist_name,
    outcome_of,
    terms_of,
    verdict,
    waiting_for,
    why_dropped,
)
from bot.game.models import Actor, GameSlot
from bot.game.modes import Mode
from bot.game.state import GameState
from bot.i18n.text import say
from bot.web.protocol import Json
from bot.web.screens.screen import (
    Actions,
    Done,
    Screen,
    button,
    buttons,
    deadline,
    item,
    link,
    number_in,
    text,
)
from bot.web.viewer import FRESH, Viewer

_RECENT_DAYS, _RECENT = 30, 10


def _title(duel: Duel, player_id: int) -> str:
    return say("Duel with {name}", name=duelist_name(duel.rival_of(player_id)))


def _is_their_turn(duel: Duel, player_id: int) -> bool:
    if duel.state is DuelState.OFFERED:
        return duel.opponent.player_id == player_id
    own = next(side for side in duel.sides if side.player_id == player_id)
    return duel.state is DuelState.PLAYING and own.score is None


def _status(duel: Duel, player_id: int) -> str:
    if not duel.is_open:
        return verdict(duel) if duel.state is DuelState.SETTLED else why_dropped(duel)
    if not _is_their_turn(duel, player_id):
        return waiting_for(duel, player_id)
    is_offer = duel.state is DuelState.OFFERED
    turn = say("Waiting for your answer.") if is_offer else say("Waiting for your game.")
    return f"{turn} {deadline(duel.deadline)}"


def _item(duel: Duel, player_id: int) -> Json:
    is_due = _is_their_turn(duel, player_id)
    # Translators: a button that opens a duel's page.
    label = say("Play") if is_due and duel.state is DuelState.PLAYING else say("Open")
    way = link(label, f"duels/{duel.id}", strong=is_due)
    return item(f"**{duelist_name(duel.rival_of(player_id))}**", _status(duel, player_id), way)


async def _list(viewer: Viewer) -> Screen:
    actor, me = viewer.actor(), viewer.player_id
    duels = await viewer.services.duels.of_player(actor, me, actor.time - _RECENT_DAYS * DAY)
    going = [duel for duel in duels if duel.is_open]
    going.sort(key=lambda duel: (not _is_their_turn(duel, me), duel.deadline))
    ended = sorted((duel for duel in duels if not duel.is_open), key=lambda duel: -duel.id)
    blocks = [_item(duel, me) for duel in going] or [text(say("No duel is waiting."))]
    blocks.append(text(say("Type `/duel` in Discord to challenge someone."), "small"))
    if ended:
        blocks.append(text(say("Recent results"), "heading"))
    return Screen("duels", say("Duels"), blocks + [_item(duel, me) for duel in ended[:_RECENT]])


async def _buttons(viewer: Viewer, duel: Duel) -> Json:
    player_id = viewer.player_id
    back = link(say("Duels"), "duels")
    if duel.state is DuelState.OFFERED and _is_their_turn(duel, player_id):
        accept = button(say("Accept"), "accept", duel.id, strong=True)
        return buttons(accept, button(say("Decline"), "decline", duel.id))
    if duel.state is DuelState.OFFERED:
        return buttons(back, button(say("Withdraw"), "decline", duel.id))
    can_rematch = duel.state is DuelState.SETTLED and all(side.player_id for side in duel.sides)
    # Its challenge has to be posted.
    can_rematch = can_rematch and await viewer.access.may_offer_post(duel.guild_id, duel.channel_id)
    rematch = button(say("Rematch"), "rematch", duel.id, strong=True)
    return buttons(rematch if can_rematch else None, back)


async def _onwards(viewer: Viewer, state: GameState) -> list[Json]:
    assert isinstance(state.result, Duel)
    return [await _buttons(viewer, state.result)]


async def screen(viewer: Viewer, rest: str) -> Screen:
    if not rest:
        return await _list(viewer)
    actor, me, duels = viewer.actor(), viewer.player_id, viewer.services.duels
    duel = await duels.look(actor, number_in(rest))
    route, title = f"duels/{duel.id}", _title(duel, me)
    if duel.state is DuelState.PLAYING:
        await duels.enter(actor, duel)
    if (
        duel.state is DuelState.PLAYING
        or (await duels.final_boards(duel))[duel.opponent.player_id == me]
    ):
        state = await viewer.services.games.look(actor, GameSlot(Mode.DUEL, me, duel.id))
        about = [deadline(duel.deadline)] * duel.is_open
        return Screen(route, title, [], state, about, partial(_onwards, viewer))
    blocks = [text(_status(duel, me))]
    if duel.state is DuelState.OFFERED:
        blocks.append(text(terms_of(duel), "small"))
    elif duel.state is DuelState.SETTLED:
        blocks += [text(outcome_of(duel, side)) for side in duel.sides]
    return Screen(route, title, [*blocks, await _buttons(viewer, duel)])


async def _where_it_began(viewer: Viewer, value: str) -> tuple[Actor, Duel]:
    actor = viewer.actor()
    duel = await viewer.services.duels.look(actor, number_in(value))
    name = next(side.name for side in duel.sides if side.player_id == actor.player_id)
    return actor._replace(
        name=name, guild_id=duel.guild_id or None, channel_id=duel.channel_id or 0
    ), duel


async def _answer(viewer: Viewer, value: str, *, accept: bool) -> Done:
    actor, duel = await _where_it_began(viewer, value)
    # Saying no needs no right. Saying yes leads to a post and a ranking in that server.
    if accept and duel.guild_id:
        if await viewer.services.installs.is_in(duel.guild_id):
            await viewer.access.check_post(actor, by_bot=False)
        elif not await viewer.allowed_guild(duel.guild_id, FRESH):
            raise Refusal(DuelReason.ANSWER_IN_CHAT)
    await viewer.services.duels.answer(actor, duel.id, accept=accept)
    return Done()


async def _rematch(viewer: Viewer, value: str) -> Done:
    actor, duel = await _where_it_began(viewer, value)
    await viewer.access.check_post(actor)
    rival = duel.rival_of(actor.player_id)
    if rival.player_id and await viewer.access.is_member(rival.player_id, duel.guild_id) is False:
        raise Refusal(DuelReason.NOT_HERE)
    challenge = await viewer.services.duels.challenge(actor, rival, announce=True)
    return Done(route=f"duels/{challenge.duel.id}")


ACTIONS: Actions = {
    "accept": partial(_answer, accept=True),
    "decline": partial(_answer, accept=False),
    "rematch": _rematch,
}

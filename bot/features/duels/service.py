"""Duels: two players, the same challenge, 24 hours.

A duel is settled with its last move. One whose time is up is settled by the scheduler, or by a
look at it that comes sooner.
"""

import secrets
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.common.clock import DAY
from bot.common.errors import Refusal
from bot.common.ids import new_id
from bot.db.database import Database, Statement, retrying
from bot.engine.challenge import CHALLENGE_RULES, new_challenge
from bot.engine.game import SEED_BYTES, Game
from bot.features.duels import store
from bot.features.duels.errors import DuelReason
from bot.features.duels.limits import WAIT_SECONDS, check_limits
from bot.features.duels.models import (
    DUEL_OFFER,
    DUEL_RESULT,
    Dropped,
    Duel,
    Duelist,
    DuelState,
    FinalBoard,
)
from bot.features.duels.text import DuelText
from bot.game import preferences
from bot.game import store as games
from bot.game.errors import UnreadableGame
from bot.game.hooks import Deal, Hooks, ModeHooks, Rival
from bot.game.models import Actor, GameSlot, SavedGame
from bot.game.modes import Mode
from bot.jobs import outbox
from bot.jobs.outbox import Announcement
from bot.jobs.scheduler import Scheduler

_SETTLED_AT_ONCE = 100


class Challenge(NamedTuple):
    duel: Duel
    # False if the pair already had this one open.
    is_new: bool


class DuelService(ModeHooks):
    text = DuelText()

    def __init__(self, database: Database, hooks: Hooks, scheduler: Scheduler) -> None:
        super().__init__(database)
        hooks[Mode.DUEL] = self
        scheduler.add(self.settle_all_overdue)
        scheduler.add(lambda _: store.queue_outdated_cards(database))

    async def challenge(
        self, actor: Actor, opponent: Duelist, *, announce: bool = False
    ) -> Challenge:
        """`announce` leaves the posting of its card to the outbox."""
        opponent_id = opponent.player_id
        if opponent_id is None:
            raise Refusal(DuelReason.ERASED)
        if opponent_id == actor.player_id:
            raise Refusal(DuelReason.YOURSELF)
        guild_id = actor.guild_id or 0

        async def attempt() -> Challenge:
            mine = await self.of_player(actor, actor.player_id, since=actor.time - WAIT_SECONDS)
            for duel in mine:
                if duel.is_open and duel.guild_id == guild_id and duel.involves(opponent_id):
                    return Challenge(duel, is_new=False)
            if not (await preferences.load(self._database, opponent_id)).duels:
                raise Refusal(DuelReason.TURNED_OFF)
            check_limits(actor, opponent_id, mine)
            duel = Duel(
                new_id(actor.time),
                guild_id,
                Duelist(actor.player_id, actor.name),
                Duelist(opponent_id, opponent.name),
                deadline=actor.time + DAY,
                rules=CHALLENGE_RULES,
                channel_id=actor.channel_id,
            )
            offer = [outbox.add(Announcement(DUEL_OFFER, duel.id), actor.time)] * announce
            await self._database.commit(store.insert(duel, secrets.token_bytes(SEED_BYTES)), *offer)
            return Challenge(duel, is_new=True)

        return await retrying(attempt)

    async def forget(self, duel: Duel) -> None:
        """Take back a challenge that was never shown, so that it can be made again."""
        await self._database.commit(store.delete_offer(duel.id))

    async def answer(self, actor: Actor, duel_id: int, *, accept: bool) -> Duel:
        """Accept or decline. The challenger can decline too, which withdraws the challenge."""

        async def attempt() -> Duel:
            duel = await self.look(actor, duel_id)
            if duel.state is not DuelState.OFFERED:
                return duel
            is_challenger = actor.player_id == duel.challenger.player_id
            if accept and is_challenger:
                raise Refusal(DuelReason.OWN_CHALLENGE)
            if accept:
                answered = replace(duel, state=DuelState.PLAYING, deadline=actor.time + DAY)
            else:
                how = Dropped.WITHDRAWN if is_challenger else Dropped.DECLINED
                answered = replace(duel, state=DuelState.DROPPED, dropped=how, deadline=actor.time)
            await self._database.commit(store.advance(duel, answered))
            return answered

        return await retrying(attempt)

    async def withdraw(self, actor: Actor, duel_id: int) -> Duel:
        if (await self.look(actor, duel_id)).challenger.player_id != actor.player_id:
            raise Refusal(DuelReason.NOT_THE_CHALLENGER)
        return await self.answer(actor, duel_id, accept=False)

    async def enter(self, actor: Actor, duel: Duel) -> GameSlot:
        """The player's slot in a duel that is being played, with their one attempt on it."""
        return await self._deal_once(actor, GameSlot(Mode.DUEL, actor.player_id, duel.id))

    async def deal(self, actor: Actor, slot: GameSlot, size: int) -> Deal:
        duel = await self.look(actor, slot.scope)
        if duel.state is not DuelState.PLAYING:
            raise Refusal(DuelReason.GAME_GONE)
        seed = await store.seed(self._database, duel.id)
        return Deal(new_challenge(seed, duel.rules), closes_at=duel.deadline)

    async def finish(self, actor: Actor, saved: SavedGame) -> list[Statement]:
        duel = await store.load(self._database, saved.slot.scope)
        if duel is None or duel.state is not DuelState.PLAYING:
            return []
        scored = await self._scored(duel, saved)
        # The first to finish writes their score, so that of two last moves at once, one goes again.
        return _settlement(duel, scored, actor.time) or [store.advance(duel, scored)]

    async def result(self, actor: Actor, saved: SavedGame) -> Duel:
        return await self.look(actor, saved.slot.scope)

    async def rivals(self, actor: Actor, slot: GameSlot) -> list[Rival]:
        rival = (await self.look(actor, slot.scope)).rival_of(actor.player_id)
        return [Rival(rival.player_id, rival.name)] if rival.player_id else []

    def forget_guild(self, guild_id: int) -> list[Statement]:
        return [store.forget_guild(guild_id)]

    async def look(self, actor: Actor, duel_id: int) -> Duel:
        """One of the actor's own duels, as it stands now."""
        duel = await self.settle_if_due(actor.time, duel_id)
        if not duel.involves(actor.player_id):
            raise Refusal(DuelReason.NOT_YOURS)
        return duel

    async def watch(self, actor: Actor, duel_id: int) -> Duel:
        """Like `look`, but anyone may see how a duel ended."""
        duel = await self.settle_if_due(actor.time, duel_id)
        if duel.is_open and not duel.involves(actor.player_id):
            raise Refusal(DuelReason.NOT_YOURS)
        return duel

    async def of_player(self, actor: Actor, player_id: int, since: int = 0) -> list[Duel]:
        found = await store.of_player(self._database, player_id, since)
        return [
            await self.settle_if_due(actor.time, duel.id) if duel.is_open else duel
            for duel in found
        ]

    async def settle_overdue(self, actor: Actor, guild_id: int) -> None:
        for duel in await store.overdue(self._database, guild_id, actor.time):
            await self.settle_if_due(actor.time, duel.id)

    async def settle_all_overdue(self, now: int) -> None:
        while overdue := await store.all_overdue(self._database, now, _SETTLED_AT_ONCE):
            for duel_id in overdue:
                # It may have been taken back since it was listed.
                with suppress(Refusal):
                    await self.settle_if_due(now, duel_id)

    async def final_boards(self, duel: Duel) -> list[FinalBoard | None]:
        played = [await self._game(duel, side) for side in duel.sides]
        return [FinalBoard(g.board, g.score, g.points, g.moves) if g else None for g in played]

    async def note_card(self, duel: Duel, channel_id: int, card_id: int, locale: str) -> None:
        """Remember the public message that shows the duel, in order to keep it up to date."""
        await self._database.commit(store.note_card(duel, channel_id, card_id, locale))

    async def card_shows(self, duel: Duel) -> None:
        await self._database.commit(store.card_shows(duel))

    async def _game(self, duel: Duel, side: Duelist) -> Game | None:
        if side.player_id is None:
            return None
        try:
            found = await games.load(self._database, GameSlot(Mode.DUEL, side.player_id, duel.id))
        except UnreadableGame:
            return None  # One damaged game must not take the other player's duel with it.
        return found.saved.game if found else None

    async def _scored(self, duel: Duel, unsaved: SavedGame | None = None) -> Duel:
        """The duel with the score of each player who has finished."""
        sides = []
        for side in duel.sides:
            is_moving = unsaved and unsaved.slot.player_id == side.player_id
            game = unsaved.game if unsaved and is_moving else await self._game(duel, side)
            if game and game.is_over:
                side = side._replace(score=game.tally)
            # Erasing is a forfeit. A score whose game has since been damaged stands.
            sides.append(side if side.player_id else side._replace(score=None))
        return replace(duel, challenger=sides[0], opponent=sides[1])

    async def settle_if_due(self, now: int, duel_id: int) -> Duel:
        """Any duel, as it stands after that."""

        async def attempt() -> Duel:
            duel = await store.load(self._database, duel_id)
            if duel is None:
                raise Refusal(DuelReason.GONE)
            if duel.state is DuelState.PLAYING:
                scored = await self._scored(duel)
                if settlement := _settlement(duel, scored, now):
                    await self._database.commit(*settlement)
                    return replace(scored, state=DuelState.SETTLED)
            if duel.state is DuelState.OFFERED and now >= duel.deadline:
                lapsed = replace(duel, state=DuelState.DROPPED, dropped=Dropped.LAPSED)
                await self._database.commit(store.advance(duel, lapsed))
                return lapsed
            return duel

        return await retrying(attempt)


def _settlement(duel: Duel, scored: Duel, now: int) -> list[Statement]:
    """All that settles a duel, its announcement too. Nothing, while a player is awaited."""
    if now < duel.deadline and any(side.player_id and side.score is None for side in scored.sides):
        return []
    statements = [
        store.advance(duel, replace(scored, state=DuelState.SETTLED)),
        outbox.add(Announcement(DUEL_RESULT, duel.id), now),
    ]
    for side in duel.sides:
        if side.player_id:
            statements.append(games.close(GameSlot(Mode.DUEL, side.player_id, duel.id), now))
    winner = scored.winner
    if winner and winner.player_id and duel.guild_id:
        who = (winner.player_id, duel.guild_id)
        statements += [
            store.add_duel_winner(*who, winner.name, duel.id),
            store.add_duel_win(*who, new_id(now), duel.id),
        ]
    return statements

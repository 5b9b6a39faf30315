"""Duels: two players, the same challenge, 24 hours.

A duel is settled with its last move. One whose time is up is settled by the scheduler, or by a
look at it that comes sooner.
"""

import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from bot.engine.board import Board
from bot.engine.challenge import new_challenge
from bot.engine.game import SEED_BYTES, Game
from bot.errors import Refusal, UnreadableGame
from bot.records import DAY, Duel, Duelist, DuelState, Mode, SavedGame, Seat, Visit
from bot.services.ids import new_id
from bot.services.outbox import Outbox
from bot.services.referee import Deal, Referee
from bot.store import duels, games, outbox, preferences, scores
from bot.store.database import Statement, retrying
from bot.store.outbox import Announcement, Kind
from bot.words.refusals.play import gone

MOST_UNANSWERED = 3
_SETTLED_AT_ONCE = 100


class Challenge(NamedTuple):
    duel: Duel
    # False if the pair already had this one open.
    is_new: bool


class Duels(Referee):
    async def challenge(self, visit: Visit, opponent: Duelist) -> Challenge:
        opponent_id = opponent.player_id
        if opponent_id is None:
            raise Refusal("That player has erased their data. Use `/duel` to challenge anyone.")
        if opponent_id == visit.player_id:
            raise Refusal("You cannot duel yourself. Pick someone else, or try `/daily`.")
        server_id = visit.server_id or 0

        async def attempt() -> Challenge:
            mine = await self.of_player(visit, visit.player_id, since=visit.time - DAY)
            for duel in mine:
                if duel.is_open and duel.server_id == server_id and duel.involves(opponent_id):
                    return Challenge(duel, is_new=False)
            await self._refuse_pestering(visit, opponent_id, mine)
            duel = Duel(
                new_id(visit.time),
                server_id,
                secrets.token_bytes(SEED_BYTES),
                Duelist(visit.player_id, visit.name),
                Duelist(opponent_id, opponent.name),
                deadline=visit.time + DAY,
            )
            await self._database.commit(duels.insert(duel))
            return Challenge(duel, is_new=True)

        return await retrying(attempt)

    async def forget(self, duel: Duel) -> None:
        """Take back a challenge that was never shown, so that it can be made again."""
        await self._database.commit(duels.delete_offer(duel.id))

    async def rematch(self, visit: Visit, duel_id: int) -> Challenge:
        duel = await self.look(visit, duel_id)
        is_challenger = duel.challenger.player_id == visit.player_id
        return await self.challenge(visit, duel.opponent if is_challenger else duel.challenger)

    async def answer(self, visit: Visit, duel_id: int, *, accept: bool) -> Duel:
        """Accept or decline. The challenger can decline too, which withdraws the challenge."""

        async def attempt() -> Duel:
            duel = await self.look(visit, duel_id)
            if duel.state is not DuelState.OFFERED:
                return duel
            if accept and visit.player_id != duel.opponent.player_id:
                raise Refusal("This is your own challenge. It starts when your opponent accepts.")
            if accept:
                answered = replace(duel, state=DuelState.PLAYING, deadline=visit.time + DAY)
            else:
                answered = replace(duel, state=DuelState.DROPPED, deadline=visit.time)
            await self._database.commit(duels.advance(duel, answered))
            return answered

        return await retrying(attempt)

    async def enter(self, visit: Visit, duel: Duel) -> Seat:
        """The player's seat in a duel that is being played, with their one attempt on it."""
        return await self._seat_once(visit, Seat(Mode.DUEL, visit.player_id, duel.id))

    async def deal(self, visit: Visit, seat: Seat, size: int) -> Deal:
        duel = await self.look(visit, seat.scope)
        if duel.state is not DuelState.PLAYING:
            raise Refusal(gone(seat.mode))
        return Deal(new_challenge(duel.seed), closes_at=duel.deadline)

    async def finish(self, visit: Visit, saved: SavedGame) -> list[Statement]:
        duel = await duels.load(self._database, saved.seat.scope)
        if duel is None or duel.state is not DuelState.PLAYING:
            return []
        scored = await self._scored(duel, saved)
        # The first to finish writes their score, so that of two last moves at once, one goes again.
        return _settlement(duel, scored, visit.time) or [duels.advance(duel, scored)]

    async def verdict(self, visit: Visit, saved: SavedGame) -> Duel:
        return replace(await self.look(visit, saved.seat.scope), seed=b"")

    async def look(self, visit: Visit, duel_id: int) -> Duel:
        """One of the visitor's own duels, as it stands now."""
        duel = await self._current(visit.time, duel_id)
        if not duel.involves(visit.player_id):
            raise Refusal("This duel is between two other players. Type `/duel` to start yours.")
        return duel

    async def of_player(self, visit: Visit, player_id: int, since: int = 0) -> list[Duel]:
        found = await duels.of_player(self._database, player_id, since)
        return [
            await self._current(visit.time, duel.id) if duel.is_open else duel for duel in found
        ]

    async def settle_overdue(self, visit: Visit, server_id: int) -> None:
        for duel in await duels.overdue(self._database, server_id, visit.time):
            await self._current(visit.time, duel.id)

    async def settle_all_overdue(self, now: int) -> None:
        while overdue := await duels.all_overdue(self._database, now, _SETTLED_AT_ONCE):
            for duel_id in overdue:
                # It may have been taken back since it was listed.
                with suppress(Refusal):
                    await self._current(now, duel_id)

    async def final_boards(self, duel: Duel) -> list[Board | None]:
        played = [await self._game(duel, side) for side in duel.sides]
        return [game.board if game else None for game in played]

    @asynccontextmanager
    async def posting(self, duel: Duel, now: int | None = None) -> AsyncIterator[bool]:
        """True for the one caller who may post the result. If that fails, the next may try."""
        posted = duels.mark_posted(duel.id, True)._replace(guard=False)
        result = Announcement(Kind.DUEL, duel.id)
        delivering = Outbox(self._database).delivering(result, now or int(time.time()), posted)
        async with delivering as is_ours:
            yield is_ours

    async def _refuse_pestering(self, visit: Visit, opponent_id: int, mine: list[Duel]) -> None:
        if not (await preferences.load(self._database, opponent_id)).duels:
            raise Refusal("That player has turned duels off.")
        sent = [duel for duel in mine if duel.challenger.player_id == visit.player_id]
        unwanted = (DuelState.OFFERED, DuelState.DROPPED)
        if any(
            duel.involves(opponent_id)
            and duel.state in unwanted
            and duel.deadline > visit.time - DAY
            for duel in sent
        ):
            raise Refusal(
                "Your last challenge to that player was not accepted. "
                "Give it a day, or let them challenge you."
            )
        if sum(duel.state is DuelState.OFFERED for duel in sent) >= MOST_UNANSWERED:
            raise Refusal(f"You have {MOST_UNANSWERED} challenges waiting for an answer already.")

    async def _game(self, duel: Duel, side: Duelist) -> Game | None:
        if side.player_id is None:
            return None
        try:
            found = await games.at_seat(self._database, Seat(Mode.DUEL, side.player_id, duel.id))
        except UnreadableGame:
            return None  # One damaged game must not take the other player's duel with it.
        return found[0].game if found else None

    async def _scored(self, duel: Duel, unsaved: SavedGame | None = None) -> Duel:
        """The duel with the score of each player who has finished."""
        sides = []
        for side in duel.sides:
            is_moving = unsaved and unsaved.seat.player_id == side.player_id
            game = unsaved.game if unsaved and is_moving else await self._game(duel, side)
            sides.append(side._replace(score=game.tally if game and game.is_over else None))
        return replace(duel, challenger=sides[0], opponent=sides[1])

    async def _current(self, now: int, duel_id: int) -> Duel:
        async def attempt() -> Duel:
            duel = await duels.load(self._database, duel_id)
            if duel is None:
                raise Refusal("That duel is no longer here. Type `/duel` to start one.")
            if duel.state is DuelState.PLAYING:
                scored = await self._scored(duel)
                if settlement := _settlement(duel, scored, now):
                    await self._database.commit(*settlement)
                    return replace(scored, state=DuelState.SETTLED)
            if duel.state is DuelState.OFFERED and now >= duel.deadline:
                lapsed = replace(duel, state=DuelState.DROPPED)
                await self._database.commit(duels.advance(duel, lapsed))
                return lapsed
            return duel

        return await retrying(attempt)


def _settlement(duel: Duel, scored: Duel, now: int) -> list[Statement]:
    """All that settles a duel, its announcement too. Nothing, while a player is awaited."""
    if now < duel.deadline and any(side.player_id and side.score is None for side in scored.sides):
        return []
    statements = [
        duels.advance(duel, replace(scored, state=DuelState.SETTLED)),
        outbox.add(Announcement(Kind.DUEL, duel.id), now),
    ]
    for side in duel.sides:
        if side.player_id:
            statements.append(games.close(Seat(Mode.DUEL, side.player_id, duel.id), now))
    winner = scored.winner
    if winner and winner.player_id and duel.server_id:
        who = (winner.player_id, duel.server_id)
        statements += [scores.save_name(*who, winner.name), scores.add_duel_win(*who, new_id(now))]
    return statements

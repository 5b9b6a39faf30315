"""Duels: two players, the same challenge, 24 hours.

Nothing runs on a timer. A duel whose time is up is settled by the next look at it.
"""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import NamedTuple

from bot.engine.board import Board
from bot.engine.challenge import new_challenge
from bot.engine.game import SEED_BYTES, Game
from bot.errors import Refusal, UnreadableGame
from bot.records import DAY, Duel, Duelist, DuelState, Mode, SavedGame, Seat, Visit
from bot.store import duels, games, preferences, scores
from bot.store.database import Conflict, Database, retrying

MOST_UNANSWERED = 3


class Challenge(NamedTuple):
    duel: Duel
    # False if the pair already had this one open.
    is_new: bool


class Duels:
    def __init__(self, database: Database) -> None:
        self._database = database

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
                visit.id,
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
        seat = Seat(Mode.DUEL, visit.player_id, duel.id)
        saved = SavedGame(visit.id, seat, new_challenge(duel.seed), closes_at=duel.deadline)
        await games.start_once(self._database, saved, visit.time)
        return seat

    async def look(self, visit: Visit, duel_id: int) -> Duel:
        """One of the visitor's own duels, as it stands now."""
        duel = await self._current(visit, duel_id)
        if not duel.involves(visit.player_id):
            raise Refusal("This duel is between two other players. Type `/duel` to start yours.")
        return duel

    async def of_player(self, visit: Visit, player_id: int, since: int = 0) -> list[Duel]:
        found = await duels.of_player(self._database, player_id, since)
        return [await self._current(visit, duel.id) if duel.is_open else duel for duel in found]

    async def settle_overdue(self, visit: Visit, server_id: int) -> None:
        for duel in await duels.overdue(self._database, server_id, visit.time):
            await self._current(visit, duel.id)

    async def final_boards(self, duel: Duel) -> list[Board | None]:
        played = [await self._game(duel, side) for side in duel.sides]
        return [game.board if game else None for game in played]

    @asynccontextmanager
    async def posting(self, duel: Duel) -> AsyncIterator[bool]:
        """True for the one caller who may post the result. If that fails, the next may try."""
        try:
            await self._database.commit(duels.mark_posted(duel.id, True))
            is_ours = True
        except Conflict:
            is_ours = False
        try:
            yield is_ours
        except Exception:
            if is_ours:
                await self._database.commit(duels.mark_posted(duel.id, False))
            raise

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

    async def _current(self, visit: Visit, duel_id: int) -> Duel:
        async def attempt() -> Duel:
            duel = await duels.load(self._database, duel_id)
            if duel is None:
                raise Refusal("That duel is no longer here. Type `/duel` to start one.")
            if duel.state is DuelState.PLAYING:
                return await self._settle(visit, duel)
            if duel.state is DuelState.OFFERED and visit.time >= duel.deadline:
                lapsed = replace(duel, state=DuelState.DROPPED)
                await self._database.commit(duels.advance(duel, lapsed))
                return lapsed
            return duel

        return await retrying(attempt)

    async def _settle(self, visit: Visit, duel: Duel) -> Duel:
        sides = []
        for side in duel.sides:
            game = await self._game(duel, side)
            sides.append(side._replace(score=game.score if game and game.is_over else None))
        awaited = any(side.player_id and side.score is None for side in sides)
        if awaited and visit.time < duel.deadline:
            return duel
        settled = replace(duel, state=DuelState.SETTLED, challenger=sides[0], opponent=sides[1])
        statements = [duels.advance(duel, settled)]
        for side in sides:
            if side.player_id:
                statements.append(games.close(Seat(Mode.DUEL, side.player_id, duel.id), visit.time))
        winner = settled.winner
        if winner and winner.player_id and duel.server_id:
            who = (winner.player_id, duel.server_id)
            statements += [scores.save_name(*who, winner.name), scores.add_duel_win(*who, visit.id)]
        await self._database.commit(*statements)
        return settled

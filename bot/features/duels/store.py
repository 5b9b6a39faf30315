"""Duels."""

from bot.db.database import Database, Row, Statement
from bot.engine.rules import Rules
from bot.features.duels.models import DUEL_CARD, Dropped, Duel, Duelist, DuelState
from bot.game.ladders import Ladder
from bot.game.modes import Mode
from bot.game.removals import BANNED, may_rank
from bot.game.scores import WHO


def _from_row(row: Row) -> Duel:
    challenger, opponent = (
        Duelist(row[f"{side}_player_id"], row[f"{side}_name"], row[f"{side}_score"])
        for side in ("challenger", "opponent")
    )
    return Duel(
        row["id"],
        row["server_id"],
        challenger,
        opponent,
        row["deadline"],
        Rules(row["rules"]),
        DuelState(row["state"]),
        row["channel_id"],
        row["card_id"],
        row["card_locale"] or "",
        row["dropped"] and Dropped(row["dropped"]),
    )


async def load(database: Database, duel_id: int) -> Duel | None:
    rows = await database.fetch("SELECT * FROM duels WHERE id = ?1", duel_id)
    return _from_row(rows[0]) if rows else None


async def seed(database: Database, duel_id: int) -> bytes:
    """It is not in `Duel`, which front ends are given."""
    ((found,),) = await database.fetch("SELECT seed FROM duels WHERE id = ?1", duel_id)
    return bytes(found)


async def of_player(database: Database, player_id: int, since: int = 0) -> list[Duel]:
    """A player's duels that are open, or whose deadline is later than `since`."""
    rows = await database.scan(
        """SELECT * FROM duels WHERE (challenger_player_id = ?1 OR opponent_player_id = ?1)
               AND (deadline > ?2 OR state IN ('offered', 'playing'))""",
        player_id,
        since,
    )
    return [_from_row(row) for row in rows]


async def overdue(database: Database, guild_id: int, now: int) -> list[Duel]:
    rows = await database.scan(
        """SELECT * FROM duels
           WHERE server_id = ?1 AND state IN ('offered', 'playing') AND deadline <= ?2""",
        guild_id,
        now,
    )
    return [_from_row(row) for row in rows]


async def all_overdue(database: Database, now: int, most: int) -> list[int]:
    """Those whose time is up, and those that an erase has left with nobody to wait for."""
    rows = await database.scan(
        """SELECT id FROM duels WHERE state IN ('offered', 'playing') AND (deadline <= ?1
               OR (state = 'playing'
                   AND (challenger_player_id IS NULL OR opponent_player_id IS NULL)
                   AND (challenger_player_id IS NULL OR challenger_score IS NOT NULL)
                   AND (opponent_player_id IS NULL OR opponent_score IS NOT NULL)))
           ORDER BY deadline LIMIT ?2""",
        now,
        most,
    )
    return [duel_id for (duel_id,) in rows]


async def queue_outdated_cards(database: Database) -> None:
    outdated = "FROM duels WHERE card_state <> state"
    if await database.scan(f"SELECT 1 {outdated} LIMIT 1"):
        queue = f"""INSERT INTO announcements (kind, subject, due_at)
            SELECT '{DUEL_CARD}', id, 0 {outdated} ON CONFLICT DO NOTHING"""
        await database.commit(Statement(queue))


def insert(duel: Duel, seed: bytes) -> Statement:
    """Conflicts if the pair already has an open duel in the server."""
    return Statement(
        """INSERT INTO duels (id, server_id, seed, deadline, state,
               challenger_player_id, challenger_name, challenger_score,
               opponent_player_id, opponent_name, opponent_score, rules, channel_id)
           VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)
           ON CONFLICT DO NOTHING""",
        (
            *(duel.id, duel.guild_id, seed, duel.deadline, duel.state),
            *(*duel.challenger, *duel.opponent, duel.rules, duel.channel_id),
        ),
        guard=True,
        players=[side.player_id for side in duel.sides],
    )


def delete_offer(duel_id: int) -> Statement:
    return Statement("DELETE FROM duels WHERE id = ?1 AND state = 'offered'", (duel_id,))


def advance(before: Duel, after: Duel) -> Statement:
    """Conflicts if, since it was read, the duel has moved on or a player finished or left."""
    return Statement(
        """UPDATE duels SET state = ?5, deadline = ?6, challenger_score = ?7, opponent_score = ?8,
               dropped = ?11
           WHERE id = ?1 AND state = ?2
               AND COALESCE(challenger_player_id, 0) = ?3
               AND COALESCE(opponent_player_id, 0) = ?4
               AND COALESCE(challenger_score, -1) = ?9 AND COALESCE(opponent_score, -1) = ?10""",
        (
            *(before.id, before.state, *(side.player_id or 0 for side in before.sides)),
            *(after.state, after.deadline, after.challenger.score, after.opponent.score),
            *(-1 if side.score is None else side.score for side in before.sides),
            after.dropped,
        ),
        guard=True,
    )


def note_card(duel: Duel, channel_id: int, card_id: int, locale: str) -> Statement:
    return Statement(
        """UPDATE duels SET card_state = ?2, channel_id = ?3, card_id = ?4, card_locale = ?5
           WHERE id = ?1""",
        (duel.id, duel.state, channel_id, card_id, locale),
    )


def card_shows(duel: Duel) -> Statement:
    return Statement("UPDATE duels SET card_state = ?2 WHERE id = ?1", (duel.id, duel.state))


def _may_rank_duel(duel_id: str) -> str:
    return may_rank(
        f"""COALESCE((SELECT MIN(first_click_id) FROM games
            WHERE player_id = ?1 AND mode = '{Mode.DUEL}' AND scope = {duel_id}), {BANNED - 1})"""
    )


def add_duel_win(player_id: int, guild_id: int, reached: int, duel_id: int) -> Statement:
    return Statement(
        f"""INSERT INTO scores (player_id, server_id, ladder, score, tile, reached)
            SELECT {WHO}, '{Ladder.DUELS}', 1, 0, ?3 WHERE {_may_rank_duel("?4")}
            ON CONFLICT (player_id, server_id, ladder) DO UPDATE
            SET score = scores.score + 1, reached = excluded.reached""",
        (player_id, guild_id, reached, duel_id),
        players=[player_id],
    )


def add_duel_winner(player_id: int, guild_id: int, name: str, duel_id: int) -> Statement:
    """Their name is from the challenge, so one that is already here may be newer."""
    return Statement(
        f"""INSERT INTO members (player_id, server_id, name)
            SELECT {WHO}, ?3 WHERE {_may_rank_duel("?4")} ON CONFLICT DO NOTHING""",
        (player_id, guild_id, name, duel_id),
        players=[player_id],
    )


def forget_guild(guild_id: int) -> Statement:
    """A duel's result is its players' own, so it only loses the server."""
    return Statement(
        """UPDATE duels SET server_id = 0, challenger_name = '?', opponent_name = '?',
               channel_id = NULL, card_id = NULL, card_state = NULL, card_locale = NULL
           WHERE server_id = ?1 AND state IN ('settled', 'dropped')""",
        (guild_id,),
    )

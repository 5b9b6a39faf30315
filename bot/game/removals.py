"""What managers have taken off their server's rankings, and whom they keep off."""

from dataclasses import dataclass

from bot.db.database import Database, Row, Statement

# In place of a player's id, for a reset.
EVERYONE = 0
# In place of a click's id: no game is ever begun after it.
BANNED = 2**63 - 1


@dataclass(slots=True)
class RankStatus:
    """How a actor, and the game before them, stand with the rankings of the server."""

    # As the rankings show it, if they are in them.
    name: str | None = None
    ranks_from: int = 0
    # None until the game is begun.
    first_click_id: int | None = None
    first_clicked_at: int = 0

    @property
    def is_banned(self) -> bool:
        return self.ranks_from == BANNED

    @property
    def is_barred(self) -> bool:
        """Whether the game can never rank here."""
        return (self.first_click_id or BANNED - 1) < self.ranks_from


def rank_status_columns(player: str, guild: str) -> str:
    """SQL that lets the query for a game fetch the rank status too."""
    return f"""
        (SELECT name FROM members WHERE player_id = {player} AND server_id = {guild}) AS known_as,
        (SELECT COALESCE(MAX(ranks_from), 0) FROM removals
         WHERE server_id = {guild} AND player_id IN ({EVERYONE}, {player})) AS ranks_from"""


def rank_status_of(row: Row) -> RankStatus:
    return RankStatus(
        row["known_as"], row["ranks_from"], row["first_click_id"], row["first_clicked_at"]
    )


async def rank_status(database: Database, player_id: int, guild_id: int | None) -> RankStatus:
    """For a game that is not yet begun."""
    (row,) = await database.fetch(f"SELECT {rank_status_columns('?1', '?2')}", player_id, guild_id)
    return RankStatus(*row)


def may_rank(first_click_id: str) -> str:
    """SQL for a write of player ?1 in server ?2, which a removal may have overtaken."""
    return f"""NOT EXISTS (SELECT 1 FROM removals
        WHERE server_id = ?2 AND player_id IN ({EVERYONE}, ?1)
            AND (ranks_from > {first_click_id} OR clearing = 1))"""


def mark(guild_id: int, player_id: int, ranks_from: int, asked_at: int) -> Statement:
    """Conflicts if that has been done since the manager was asked, as after a double tap."""
    return Statement(
        """INSERT INTO removals (server_id, player_id, ranks_from, clearing) VALUES (?1, ?2, ?3, ?4)
           ON CONFLICT (server_id, player_id) DO UPDATE SET ranks_from = ?3, clearing = ?4
           WHERE removals.ranks_from < ?5""",
        (guild_id, player_id, ranks_from, int(player_id == EVERYONE), asked_at),
        guard=True,
    )


def unban(guild_id: int, player_id: int, ranks_from: int) -> Statement:
    """Conflicts if they are not banned."""
    return Statement(
        f"""UPDATE removals SET ranks_from = ?3
            WHERE server_id = ?1 AND player_id = ?2 AND ranks_from = {BANNED}""",
        (guild_id, player_id, ranks_from),
        guard=True,
    )


async def clearing(database: Database) -> list[int]:
    """The servers whose reset is not yet complete."""
    rows = await database.scan(
        f"SELECT server_id FROM removals WHERE player_id = {EVERYONE} AND clearing = 1"
    )
    return [guild_id for (guild_id,) in rows]


def cleared(guild_id: int) -> Statement:
    return Statement(
        f"UPDATE removals SET clearing = 0 WHERE server_id = ?1 AND player_id = {EVERYONE}",
        (guild_id,),
    )

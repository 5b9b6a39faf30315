"""What /stats adds up beyond a player's own games: tiles reached, dailies, duels and events."""

from typing import NamedTuple

from bot.db.database import Database
from bot.engine.game import WINNING_TILE
from bot.engine.rules import Rules
from bot.game.ladders import Ladder
from bot.game.models import RANKED_HINTS

# Game.tally, from a row of games.
_TALLY = "CASE WHEN rules = 'classic' THEN games.score ELSE points END"
# A player's finished duels, each from their own side.
_SETTLED = " UNION ALL ".join(
    f"""SELECT rules, {me}_score AS mine, {them}_score AS theirs, {them}_player_id AS rival
        FROM duels WHERE {me}_player_id = ?1 AND state = 'settled'"""
    for me, them in (("challenger", "opponent"), ("opponent", "challenger"))
)


class PastDaily(NamedTuple):
    day: int
    rules: Rules
    tally: int
    # In the server that it is seen from.
    place: int | None


class DuelRecord(NamedTuple):
    won: int
    lost: int
    tied: int


class EventRecord(NamedTuple):
    played: int
    won: int
    best: int


async def largest_tiles(database: Database, player_id: int, size: int) -> dict[int, int]:
    """How many of the player's own games of one size had each tile as their largest."""
    rows = await database.scan(
        """SELECT top_tile, COUNT(*) FROM games
           WHERE player_id = ?1 AND mode = 'solo' AND size = ?2 AND moves + undos > 0
           GROUP BY top_tile""",
        player_id,
        size,
    )
    return {int(tile): int(games) for tile, games in rows}


async def recent_dailies(
    database: Database, player_id: int, guild_id: int | None, count: int
) -> list[PastDaily]:
    """The latest dailies, oldest first."""
    rows = await database.scan(
        f"""SELECT scope, rules, tally,
                (SELECT 1 + (SELECT COUNT(*) FROM scores
                             WHERE server_id = ?2 AND ladder = mine.ladder AND score >= mine.score
                                 AND (score > mine.score
                                      OR (reached, player_id) < (mine.reached, mine.player_id)))
                 FROM scores AS mine
                 WHERE player_id = ?1 AND server_id = ?2 AND score = tally
                     AND ladder = '{Ladder.DAILY}:' || CAST(scope AS TEXT))
            FROM (SELECT scope, rules, {_TALLY} AS tally FROM games
                  WHERE player_id = ?1 AND mode = 'daily' AND moves > 0
                  ORDER BY scope DESC LIMIT ?3) AS latest
            ORDER BY scope""",
        player_id,
        guild_id,
        count,
    )
    return [PastDaily(day, Rules(rules), tally, place) for day, rules, tally, place in rows]


async def best_dailies(database: Database, player_id: int) -> dict[Rules, int]:
    rows = await database.scan(
        f"""SELECT rules, MAX({_TALLY}) FROM games
            WHERE player_id = ?1 AND mode = 'daily' AND moves > 0 GROUP BY rules""",
        player_id,
    )
    return {Rules(rules): best for rules, best in rows}


async def best_duels(database: Database, player_id: int) -> dict[Rules, int]:
    """Of settled duels only: an opponent must not learn what they have to beat."""
    rows = await database.scan(
        f"SELECT rules, MAX(mine) FROM ({_SETTLED}) AS settled WHERE mine >= 0 GROUP BY rules",
        player_id,
    )
    return {Rules(rules): best for rules, best in rows}


async def duel_record(database: Database, player_id: int, rival_id: int = 0) -> DuelRecord:
    """Against one rival, or else against everyone. A duel that nobody finished does not count."""
    ((won, lost, tied),) = await database.scan(
        f"""SELECT COUNT(*) FILTER (WHERE mine > COALESCE(theirs, -1)),
                COUNT(*) FILTER (WHERE theirs > COALESCE(mine, -1)),
                COUNT(*) FILTER (WHERE mine = theirs)
            FROM ({_SETTLED}) AS settled WHERE rival = ?2 OR ?2 = 0""",
        player_id,
        rival_id,
    )
    return DuelRecord(won, lost, tied)


async def event_record(database: Database, player_id: int, now: int) -> EventRecord:
    """An event is won only once it has ended."""
    ((played, won, best),) = await database.scan(
        f"""SELECT COUNT(*),
                COUNT(*) FILTER (WHERE ends_at <= ?2 AND ?1 =
                    (SELECT player_id FROM scores WHERE server_id = events.server_id
                         AND ladder = '{Ladder.EVENT}:' || CAST(events.id AS TEXT)
                     ORDER BY score DESC, reached, player_id LIMIT 1)),
                COALESCE(MAX(best), 0)
            FROM (SELECT scope, MAX(peak) AS best FROM games
                  WHERE player_id = ?1 AND mode = 'event' AND moves > 0 GROUP BY scope) AS mine
            LEFT JOIN events ON events.id = scope""",
        player_id,
        now,
    )
    return EventRecord(played, won, best)


class SizeTotals(NamedTuple):
    size: int
    games: int
    wins: int
    best: int
    top_tile: int
    # Those with too many hints to be a win.
    hinted: int


async def totals(database: Database, player_id: int) -> list[SizeTotals]:
    """The player's own games, by board size. Dailies and duels are not among them."""
    rows = await database.scan(
        """SELECT size, COUNT(*), COUNT(*) FILTER (WHERE top_tile >= ?2 AND hints <= ?3),
               MAX(peak), MAX(top_tile), COUNT(*) FILTER (WHERE hints > ?3)
           FROM games WHERE player_id = ?1 AND mode = 'solo' AND moves + undos > 0
           GROUP BY size ORDER BY size""",
        player_id,
        WINNING_TILE,
        RANKED_HINTS,
    )
    return [SizeTotals(*row) for row in rows]


async def recent_scores(
    database: Database, player_id: int, size: int, count: int
) -> list[tuple[int, int]]:
    """The score and largest tile of the latest games of one size, oldest first."""
    rows = await database.scan(
        """SELECT peak, top_tile FROM games
           WHERE player_id = ?1 AND mode = 'solo' AND size = ?2 AND moves + undos > 0
           ORDER BY id DESC LIMIT ?3""",
        player_id,
        size,
        count,
    )
    return [(score, tile) for score, tile in reversed(rows)]

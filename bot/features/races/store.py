"""Races and their racers."""

from contextlib import suppress

from bot.db.database import Database, Row, Statement
from bot.engine.rules import Rules
from bot.features.races.models import OpenRace, Race, RaceCard, Racer, RaceRecord, RaceState, ranked
from bot.game import codec
from bot.game.ladders import Ladder
from bot.game.modes import Mode
from bot.game.removals import BANNED, may_rank
from bot.game.scores import WHO

_WITH_GAMES = f"""LEFT JOIN games ON games.player_id = racers.player_id
    AND mode = '{Mode.RACE}' AND scope = races.id AND live = 1"""
# One query, so that it sees one moment. Whoever is banned drops out of the race.
_LOAD = f"""SELECT server_id, channel_id, races.rules, races.state, opens_at, ends_at, is_settled,
        races.revision, card_id, is_planned, racers.player_id, name, joined, is_host, tenths, place,
        games.state AS game, watchers
    FROM races LEFT JOIN racers ON race_id = races.id AND (is_settled = 0 OR place IS NOT NULL)
        AND NOT EXISTS (SELECT 1 FROM removals WHERE removals.server_id = races.server_id
            AND removals.player_id = racers.player_id AND ranks_from = {BANNED})
    LEFT JOIN preferences ON preferences.player_id = racers.player_id
    {_WITH_GAMES} WHERE races.id = ?1"""


def _racer(row: Row) -> Racer:
    who = (row["player_id"], row["name"], row["joined"], bool(row["is_host"]))
    racer = Racer(
        *who, place=row["place"] or 0, tenths=row["tenths"], allows_watchers=row["watchers"] != 0
    )
    # They may have no game yet, and a damaged one must not take the race with it.
    with suppress(codec.Undecodable):
        game = codec.decode(row["game"])
        tile = game.board.largest_tile
        return racer._replace(tile=tile, tally=game.tally, moves=game.moves, board=game.board)
    return racer


async def load(database: Database, race_id: int) -> Race | None:
    rows = await database.fetch(_LOAD, race_id)
    if not rows:
        return None
    row = rows[0]
    rules, racers = Rules(row["rules"]), [_racer(each) for each in rows if each["player_id"]]
    if not row["is_settled"]:
        racers = ranked(rules, racers)
    return Race(
        race_id,
        row["server_id"],
        row["channel_id"],
        rules,
        RaceState(row["state"]),
        row["opens_at"],
        row["ends_at"],
        tuple(sorted(racers, key=lambda racer: (racer.place, racer.joined))),
        bool(row["is_settled"]),
        row["revision"],
        row["card_id"],
        bool(row["is_planned"]),
    )


async def open_races(database: Database) -> list[OpenRace]:
    """The newest first."""
    races: dict[int, OpenRace] = {}
    for race_id, guild_id, channel_id, rules, opens_at, player_id in await database.fetch(
        """SELECT id, server_id, channel_id, rules, opens_at, player_id
           FROM races LEFT JOIN racers ON race_id = id
           WHERE is_settled = 0 AND (player_id IS NOT NULL OR is_planned = 1) AND channel_id <> 0"""
    ):
        race = OpenRace(race_id, guild_id, channel_id, Rules(rules), opens_at, [])
        races.setdefault(race_id, race).player_ids.extend([player_id] if player_id else [])
    return sorted(races.values(), reverse=True)


async def seed(database: Database, race_id: int) -> bytes:
    """It is not in `Race`, which front ends are given."""
    ((found,),) = await database.fetch("SELECT seed FROM races WHERE id = ?1", race_id)
    return bytes(found)


async def _unsettled(database: Database, which: str, *arguments: int) -> list[int]:
    sql = f"SELECT id FROM races WHERE is_settled = 0 AND {which}"
    return sorted((race_id for (race_id,) in await database.fetch(sql, *arguments)), reverse=True)


async def in_channel(database: Database, channel_id: int) -> list[int]:
    return await _unsettled(database, "channel_id = ?1", channel_id)


async def in_guild(database: Database, guild_id: int) -> list[int]:
    return await _unsettled(database, "server_id = ?1", guild_id)


async def has_game_night(database: Database, guild_id: int, opening_from: int) -> bool:
    which = "server_id = ?1 AND is_planned = 1 AND opens_at >= ?2"
    return bool(await _unsettled(database, which, guild_id, opening_from))


async def ended(database: Database, now: int) -> list[int]:
    return await _unsettled(
        database,
        f"""(ends_at <= ?1 OR (opens_at <= ?1 AND (state <> '{RaceState.ON}' OR NOT EXISTS
            (SELECT 1 FROM racers WHERE race_id = races.id AND tenths IS NULL))))""",
        now,
    )


async def records(database: Database, player_id: int) -> list[RaceRecord]:
    rows = await database.scan(
        f"""SELECT races.rules, COUNT(*), COUNT(*) FILTER (WHERE won = 1), MIN(tenths), MAX(points)
            FROM racers JOIN races ON races.id = race_id {_WITH_GAMES}
            WHERE racers.player_id = ?1 AND is_settled = 1 AND games.id IS NOT NULL
            GROUP BY races.rules""",
        player_id,
    )
    return [RaceRecord(Rules(rules), *figures) for rules, *figures in rows]


def insert(race: Race, seed: bytes) -> Statement:
    """A player's conflicts if the channel has another player's."""
    where, when = (race.guild_id, race.channel_id), (race.opens_at, race.ends_at)
    return Statement(
        """INSERT INTO races
               (id, server_id, channel_id, rules, seed, state, opens_at, ends_at, is_planned)
           VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO NOTHING""",
        (race.id, *where, race.rules, seed, race.state, *when, int(race.is_planned)),
        guard=True,
    )


def update(race: Race) -> Statement:
    """Conflicts if anyone has joined, started, finished or settled it since it was read."""
    return Statement(
        """UPDATE races SET revision = revision + 1,
               state = ?3, opens_at = ?4, ends_at = ?5, is_settled = ?6
           WHERE id = ?1 AND revision = ?2""",
        (race.id, race.revision, race.state, race.opens_at, race.ends_at, int(race.is_settled)),
        guard=True,
    )


def add_racer(race_id: int, racer: Racer) -> Statement:
    return Statement(
        """INSERT INTO racers (player_id, race_id, name, joined, is_host)
           VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO NOTHING""",
        (racer.player_id, race_id, racer.name, racer.joined, int(racer.is_host)),
        players=[racer.player_id],
    )


def note_finish(race_id: int, player_id: int, tenths: int) -> Statement:
    return Statement(
        "UPDATE racers SET tenths = ?3 WHERE player_id = ?1 AND race_id = ?2",
        (player_id, race_id, tenths),
    )


def note_place(race: Race, racer: Racer) -> Statement:
    return Statement(
        "UPDATE racers SET place = ?3, won = ?4 WHERE player_id = ?1 AND race_id = ?2",
        (racer.player_id, race.id, racer.place, int(racer in race.winners)),
    )


def close_games(race: Race) -> Statement:
    """Bring the end of every board forward to the race's."""
    return Statement(
        f"""UPDATE games SET closes_at = ?2, revision = revision + 1
            WHERE mode = '{Mode.RACE}' AND scope = ?1 AND closes_at > ?2""",
        (race.id, race.ends_at),
    )


def add_win(race: Race, racer: Racer, reached: int) -> list[Statement]:
    """Nothing is added for someone who has since been erased, or removed since they joined."""
    counts = f"""{may_rank("?4")}
        AND EXISTS (SELECT 1 FROM racers WHERE player_id = ?1 AND race_id = ?5)"""
    member = f"""INSERT INTO members (player_id, server_id, name)
        SELECT {WHO}, ?3 WHERE {counts} ON CONFLICT DO NOTHING"""
    win = f"""INSERT INTO scores (player_id, server_id, ladder, score, tile, reached)
        SELECT {WHO}, '{Ladder.RACES}', 1, 0, ?3 WHERE {counts}
        ON CONFLICT (player_id, server_id, ladder) DO UPDATE
        SET score = scores.score + 1, reached = excluded.reached"""
    who = racer.player_id
    return [
        Statement(sql, (who, race.guild_id, value, racer.joined, race.id), players=[who])
        for sql, value in ((member, racer.name), (win, reached))
    ]


async def cards(database: Database) -> list[RaceCard]:
    rows = await database.fetch(
        """SELECT id, server_id, card_id, card_locale, card_token FROM races
           WHERE card_token IS NOT NULL"""
    )
    return [RaceCard(*row) for row in rows]


def note_card(card: RaceCard) -> Statement:
    return Statement(
        "UPDATE races SET card_id = ?2, card_locale = ?3, card_token = ?4 WHERE id = ?1",
        (card.race_id, card.message_id, card.locale, card.token),
    )


def note_channel(race_id: int, channel_id: int) -> Statement:
    return Statement("UPDATE races SET channel_id = ?2 WHERE id = ?1", (race_id, channel_id))


def forget_token(race_id: int) -> list[Statement]:
    """And the race itself, if nobody joined it, or all who did have erased their data."""
    statements = (
        "UPDATE races SET card_token = NULL WHERE id = ?1",
        "DELETE FROM races WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM racers WHERE race_id = ?1)",
    )
    return [Statement(sql, (race_id,)) for sql in statements]


def forget_guild(guild_id: int) -> list[Statement]:
    """A race's result is its racers' own, so it only loses the server."""
    which = "server_id = ?1 AND is_settled = 1"
    statements = [
        f"UPDATE racers SET name = '?' WHERE race_id IN (SELECT id FROM races WHERE {which})",
        f"""UPDATE races SET server_id = 0, channel_id = 0, card_id = NULL, card_locale = NULL,
            card_token = NULL WHERE {which}""",
    ]
    return [Statement(sql, (guild_id,)) for sql in statements]

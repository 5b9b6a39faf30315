"""Links, which the schema calls sittings, and signed-in browsers."""

from collections.abc import Collection

from bot.db.database import Database, Row, Statement
from bot.features.sessions.models import Browser, Choices, GameVersion, Link, SavedPress
from bot.game.models import GameSlot
from bot.game.modes import Mode

# A player's oldest links end beyond this many, and so do their browsers.
MOST_KEPT = 20


def _places(values: Collection[int], first: int = 1) -> str:
    return ", ".join(f"?{first + number}" for number in range(len(values)))


def add_link(link: Link, channel_id: int, instance: str | None, ends_at: int) -> list[Statement]:
    return [
        Statement(
            """INSERT INTO sittings (id, mode, player_id, scope, name, locale, server_id,
                   game_id, channel_id, instance, ends_at)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT DO NOTHING""",
            (link.id, *link.slot, *link[2:6], channel_id, instance, ends_at),
            players=[link.slot.player_id],
        ),
        Statement(
            """DELETE FROM sittings WHERE player_id = ?1 AND id NOT IN
                   (SELECT id FROM sittings WHERE player_id = ?1 ORDER BY id DESC LIMIT ?2)""",
            (link.slot.player_id, MOST_KEPT),
        ),
    ]


async def _link(database: Database, which: str, *arguments: object) -> Link | None:
    for link_id, mode, player_id, scope, *rest in await database.fetch(
        f"""SELECT id, mode, player_id, scope, name, locale, server_id, game_id, browser_id,
                claimed_by
            FROM sittings WHERE {which} ORDER BY id DESC LIMIT 1""",
        *arguments,
    ):
        return Link(link_id, GameSlot(Mode(mode), player_id, scope), *rest)
    return None


async def link(database: Database, link_id: int) -> Link | None:
    return await _link(database, "id = ?1", link_id)


async def launched(database: Database, player_id: int, instance: str) -> Link | None:
    return await _link(database, "player_id = ?1 AND instance = ?2", player_id, instance)


def claim(link_id: int, browser_id: int, claimant: str) -> Statement:
    """Conflicts if another browser has used the link."""
    return Statement(
        """UPDATE sittings SET browser_id = ?2, claimed_by = ?3
           WHERE id = ?1 AND browser_id IS NULL""",
        (link_id, browser_id, claimant),
        guard=True,
    )


def _browser(row: Row) -> Browser:
    *fields, page, number, stamp = row
    return Browser._make([*fields, SavedPress(page, number, stamp)])


async def browser(database: Database, browser_id: int, now: int) -> Browser | None:
    sql = "SELECT * FROM browsers WHERE id = ?1 AND ends_at > ?2"
    return next(map(_browser, await database.fetch(sql, browser_id, now)), None)


async def browsers(database: Database, player_id: int, now: int) -> list[Browser]:
    sql = "SELECT * FROM browsers WHERE player_id = ?1 AND ends_at > ?2 ORDER BY used_at DESC, id"
    return list(map(_browser, await database.fetch(sql, player_id, now)))


def sign_in(browser: Browser) -> list[Statement]:
    return [
        Statement(
            """INSERT INTO browsers (id, player_id, name, locale, label, server_id, used_at,
                   ends_at)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
               ON CONFLICT (id) DO UPDATE
               SET name = ?3, locale = ?4, label = ?5, server_id = ?6, used_at = ?7,
                   ends_at = ?8""",
            browser[:-1],
            players=[browser.player_id],
        ),
        Statement(
            """DELETE FROM browsers WHERE player_id = ?1 AND id NOT IN (SELECT id FROM browsers
                   WHERE player_id = ?1 ORDER BY id = ?2 DESC, ends_at DESC LIMIT ?3)""",
            (browser.player_id, browser.id, MOST_KEPT),
        ),
    ]


def note_use(browser_id: int, now: int, ends_at: int) -> Statement:
    sql = "UPDATE browsers SET used_at = ?2, ends_at = ?3 WHERE id = ?1"
    return Statement(sql, (browser_id, now, ends_at))


def note_press(browser_id: int, page: int, number: int, stamp: int) -> Statement:
    return Statement(
        "UPDATE browsers SET press_page = ?2, press_number = ?3, press_stamp = ?4 WHERE id = ?1",
        (browser_id, page, number, stamp),
    )


def choose_guild(browser_id: int, guild_id: int) -> Statement:
    return Statement("UPDATE browsers SET server_id = ?2 WHERE id = ?1", (browser_id, guild_id))


def sign_out(player_id: int, browser_id: int | None) -> list[Statement]:
    """With no browser, all of them. The links go too, as one may be what got out."""
    return [
        Statement("DELETE FROM sittings WHERE player_id = ?1", (player_id,)),
        Statement(
            "DELETE FROM browsers WHERE player_id = ?1 AND id = COALESCE(?2, id)",
            (player_id, browser_id),
        ),
    ]


async def choices(database: Database, browser_ids: Collection[int], now: int) -> dict[int, Choices]:
    """Of those browsers that are still signed in."""
    rows = await database.fetch(
        f"""SELECT id, server_id, theme, language FROM browsers
            LEFT JOIN preferences USING (player_id)
            WHERE ends_at > ?1 AND id IN ({_places(browser_ids, 2)})""",
        now,
        *browser_ids,
    )
    return {browser_id: Choices(*rest) for browser_id, *rest in rows}


async def versions(database: Database, game_ids: Collection[int]) -> dict[int, GameVersion]:
    """Of those games that have not been replaced."""
    rows = await database.fetch(
        f"SELECT id, revision, closes_at, live FROM games WHERE id IN ({_places(game_ids)})",
        *game_ids,
    )
    return {game_id: GameVersion(*rest) for game_id, *rest, is_live in rows if is_live}


def sweep(now: int) -> list[Statement]:
    tables = ("sittings", "browsers")
    return [Statement(f"DELETE FROM {table} WHERE ends_at <= ?1", (now,)) for table in tables]

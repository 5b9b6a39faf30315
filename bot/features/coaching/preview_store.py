"""Replays that a player has seen and may post."""

from typing import NamedTuple

from bot.db.database import Database, Statement
from bot.render.themes import ThemeName

_KEPT = 20


class Preview(NamedTuple):
    id: int
    player_id: int
    game_id: int
    theme: ThemeName
    # The moves themselves, since the game may go on, or be undone and played another way.
    letters: str


def add(preview: Preview) -> list[Statement]:
    """Keep a preview, in place of the player's oldest. Conflicts if its game has been erased."""
    return [
        Statement("UPDATE games SET moves = moves WHERE id = ?1", (preview.game_id,), guard=True),
        Statement(
            """INSERT INTO previews (id, player_id, game_id, theme, letters, posted)
               VALUES (?1, ?2, ?3, ?4, ?5, 0) ON CONFLICT DO NOTHING""",
            preview,
            players=[preview.player_id],
        ),
        Statement(
            """DELETE FROM previews WHERE player_id = ?1 AND id NOT IN
                   (SELECT id FROM previews WHERE player_id = ?1 ORDER BY id DESC LIMIT ?2)""",
            (preview.player_id, _KEPT),
        ),
    ]


async def load(database: Database, player_id: int, preview_id: int) -> Preview | None:
    rows = await database.fetch(
        "SELECT game_id, theme, letters FROM previews WHERE id = ?1 AND player_id = ?2",
        preview_id,
        player_id,
    )
    if not rows:
        return None
    ((game_id, theme, letters),) = rows
    return Preview(preview_id, player_id, game_id, ThemeName(theme), letters)


async def is_pushed_out(database: Database, player_id: int, preview_id: int) -> bool:
    """Whether later previews have taken its place."""
    sql = "SELECT id FROM previews WHERE player_id = ?1 AND id > ?2"
    return len(await database.fetch(sql, player_id, preview_id)) >= _KEPT


def mark_posted(preview_id: int, posted: bool) -> Statement:
    """Conflicts if it is already so, which is how a replay is posted once."""
    return Statement(
        "UPDATE previews SET posted = ?2 WHERE id = ?1 AND posted <> ?2",
        (preview_id, int(posted)),
        guard=True,
    )

"""A game as bytes. This is a stored format: a change needs a new VERSION, and the others kept."""

import struct
import zlib

from bot.engine.board import SIZES, Board, Direction
from bot.engine.game import SEED_BYTES, UNDO_LIMIT, Game
from bot.engine.rules import Rules

VERSION = 2
# version, size, seed, move limit, score, moves, score gained, new tile, just won, recent moves.
# Then come the start, the board, the recent moves, the undo trail, and a CRC-32 of it all.
HEADER = struct.Struct(f">BB{SEED_BYTES}sIQIQB?H")
# Version 2 has these straight after the header: rules, points, the last move's points.
# Version 1 has the classic rules and no points.
_SCORING = struct.Struct(">BII")
_RULES = (
    Rules.CLASSIC,
    Rules.CLEAR_BOARD,
    Rules.TO_256,
    Rules.TO_512,
    Rules.TO_1024,
    Rules.TO_2048,
)
NO_TILE = 255
LETTERS = "".join(Direction).encode()


class Undecodable(ValueError):
    """These bytes are not a game."""


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4, "big")


def encode(game: Game) -> bytes:
    header = HEADER.pack(
        VERSION,
        game.board.size,
        game.seed,
        game.move_limit or 0,
        game.score,
        game.moves,
        game.gained,
        NO_TILE if game.new_tile is None else game.new_tile,
        game.just_won,
        len(game.recent),
    )
    scoring = _SCORING.pack(_RULES.index(game.rules), game.points, game.points_gained)
    boards = game.start.ranks + game.board.ranks
    body = b"".join((header, scoring, boards, game.recent.encode(), game.trail))
    return body + _checksum(body)


def decode(state: object) -> Game:
    if not isinstance(state, bytes) or len(state) < HEADER.size + _SCORING.size + 4:
        raise Undecodable
    if _checksum(state[:-4]) != state[-4:]:
        raise Undecodable
    version, size, seed, limit, score, moves, gained, new_tile, just_won, letters = (
        HEADER.unpack_from(state)
    )
    cells = size * size
    rest = state[HEADER.size : -4]
    rules = points = points_gained = 0
    if version == VERSION:
        rules, points, points_gained = _SCORING.unpack_from(rest)
        rest = rest[_SCORING.size :]
    start, board = rest[:cells], rest[cells : 2 * cells]
    recent, trail = rest[2 * cells : 2 * cells + letters], rest[2 * cells + letters :]
    if not (
        version in (1, VERSION)
        and rules < len(_RULES)
        and size in SIZES
        and len(board) == cells
        and 0 < max(board) < 63
        and len(recent) == letters <= moves
        and not recent.translate(None, LETTERS)
        and len(trail) % cells == 0
        and len(trail) // cells <= min(letters, UNDO_LIMIT)
        and (new_tile < cells or new_tile == NO_TILE)
    ):
        raise Undecodable
    return Game(
        seed,
        Board(start),
        Board(board),
        limit or None,
        score=score,
        moves=moves,
        recent=recent.decode(),
        trail=trail,
        gained=gained,
        new_tile=None if new_tile == NO_TILE else new_tile,
        just_won=just_won,
        rules=_RULES[rules],
        points=points,
        points_gained=points_gained,
    )

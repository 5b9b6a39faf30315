"""Handing a player their data, and erasing it."""

from bot.errors import UnreadableGame
from bot.records import Duel, Visit
from bot.store import duels, erasures, games, personal
from bot.store.database import Database, Row

Record = dict[str, object]


def _record(row: Row) -> Record:
    # JSON readers round numbers past 2**53, and Discord's ids are larger.
    return {
        name: str(value) if isinstance(value, int) and value >= 2**53 else value
        for name, value in dict(row).items()
    }


def _duel(duel: Duel, player_id: int) -> Record:
    is_challenger = duel.challenger.player_id == player_id
    mine, theirs = duel.sides if is_challenger else reversed(duel.sides)
    return _record(
        {
            "id": duel.id,
            "server_id": duel.server_id,
            "role": "challenger" if is_challenger else "opponent",
            "name": mine.name,
            "channel_id": duel.channel_id,
            "message_id": duel.card_id,
            "rules": duel.rules,
            "state": duel.state,
            "dropped": duel.dropped,
            "deadline": duel.deadline,
            "score": mine.score,
            "against": theirs.name,
            "their_score": None if duel.is_open else theirs.score,
        }
    )


class Privacy:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def export(self, visit: Visit) -> Record:
        player_id = visit.player_id
        owned = await personal.owned_rows(self._database, player_id)
        played = [await self._game(visit, row) for row in owned.pop("games")]
        owned |= await personal.servers_records(self._database, player_id)
        fought = await duels.of_player(self._database, player_id)
        shared = await personal.last_coop_moves(self._database, player_id)
        return {
            "player_id": str(player_id),
            **{table: [_record(row) for row in rows] for table, rows in owned.items()},
            "games": played,
            "duels": [_duel(duel, player_id) for duel in fought],
            "last_coop_moves": [_record(row) for row in shared],
        }

    async def erase(self, player_id: int) -> None:
        with erasures.unfenced():
            await personal.thin_out(self._database, player_id)
            await erasures.erase(self._database, player_id, personal.erase(player_id))

    async def _game(self, visit: Visit, row: Row) -> Record:
        record = _record(row)
        del record["state"]
        try:
            saved = games.from_row(row)
            recording = await games.recording(self._database, saved)
        except UnreadableGame:
            return {**record, "damaged": 1}
        may_show_seed = saved.may_reveal(saved.seat.mode.terms.seed, visit.time)
        return {
            **record,
            "start": recording.start.rows,
            "board": saved.game.board.rows,
            "move_list": recording.moves,
            "seed": recording.seed.hex() if may_show_seed else None,
        }

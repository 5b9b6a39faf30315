"""Remembering each game's message, so that any process can make it follow play on the web."""

from functools import partial

from bot.db.database import Database
from bot.db.erase_guard import guarding_erases
from bot.features.chat_boards import store
from bot.features.chat_boards.models import ChatBoard
from bot.game.models import GameSlot
from bot.jobs.scheduler import Scheduler


class ChatBoardService:
    def __init__(self, database: Database, scheduler: Scheduler) -> None:
        scheduler.add(partial(store.forget_expired_tokens, database))
        self._database = database

    async def at(self, slot: GameSlot) -> ChatBoard | None:
        return await store.load(self._database, slot)

    async def remember(self, board: ChatBoard) -> None:
        with guarding_erases():
            await self._database.commit(*store.save(board))

    async def give_up(self, board: ChatBoard) -> None:
        await self._database.commit(store.give_up(board))

"""Making a board in chat follow its game, while that is played on the web."""

import asyncio
import time
from collections.abc import AsyncIterator
from functools import partial

from bot.access import Access
from bot.common.allowance import Allowance, Rate
from bot.common.clock import TOKEN_SECONDS
from bot.common.errors import Refusal
from bot.features.chat_boards.models import ChatBoard
from bot.features.sessions.errors import WebReason
from bot.game.errors import UnreadableGame
from bot.game.models import Actor, GameSlot
from bot.game.requests import PlayRequest
from bot.i18n.language import language_for, use_language
from cogs._board.buttons import WatchGame, watch_button
from cogs._client import BaseCog, GameClient
from cogs._kit.cards import Card
from cogs._kit.reply import UNDELIVERED, Reply
from cogs._live import LiveMessage

_EDIT_SECONDS = 10.0
# Enough for every open page. Without it, a crowd that began together would be drawn together.
_EDITS = Rate(50, 5)


class FollowCog(BaseCog):
    async def cog_load(self) -> None:
        self._boards = self.services.chat_boards
        # Who has moved at each slot since its board was last drawn.
        self._movers: dict[GameSlot, Actor] = {}
        # Each slot's message, as it was saved in this minute. So most clicks save nothing.
        self._saved: dict[GameSlot, int] = {}
        self._minute = 0
        self._drawing = Allowance(_EDITS)
        self._access = Access(self.client, self.services)
        self._silenced: dict[int, bool] = {}
        self._silenced_until = 0.0
        self.client.observers.append(self._note_answer)
        self.services.games.observers.append(self._note_move)

    def _note_answer(self, reply: Reply) -> None:
        shown, actor, interaction = reply.shown_board, reply.actor, reply.interaction
        if not (shown and shown.slot.mode.terms.web and self.client.has_web):
            return
        if actor.time // 60 > self._minute:
            self._minute, self._saved = actor.time // 60, {}
        if self._saved.get(shown.slot) == shown.message_id:
            return
        self._saved[shown.slot] = shown.message_id
        is_member = interaction.is_guild_integration() or interaction.context.dm_channel
        board = ChatBoard(
            shown.slot,
            actor.name,
            interaction.locale.value,
            actor.guild_id,
            actor.channel_id,
            shown.message_id,
            shown.is_private,
            is_reachable=is_member and not shown.is_private,
            shown_at=actor.time,
            was_clicked=shown.was_clicked,
            token=interaction.token,
        )
        self.client.live.start(board, partial(self._boards.remember, board))

    def _note_move(self, request: PlayRequest) -> None:
        if request.message_id is None:
            self._movers[request.slot] = request.actor
            self.client.live.start(request.slot, partial(self._follow, request.slot))

    async def _follow(self, slot: GameSlot) -> None:
        # The board and the mover of the card that is being sent.
        due: tuple[ChatBoard, Actor] | None = None

        async def cards() -> AsyncIterator[Card]:
            nonlocal due
            while mover := self._movers.get(slot):
                await self._drawing.wait()
                board = await self._boards.at(slot)
                card = board and await self._card(board, mover)
                # Only now, so that it is still there after a database fault.
                if self._movers[slot] is mover:
                    del self._movers[slot]
                due = (board, mover) if board and card else None
                if card:
                    yield card
                else:
                    await asyncio.sleep(_EDIT_SECONDS)

        async def edit(card: Card) -> bool:
            if due is None:
                return False
            board, mover = due
            try:
                if not await self._edit(board, card):
                    await self._boards.give_up(board)
            except UNDELIVERED:
                # It is drawn afresh, as the game may have gone back to chat by then.
                self._movers.setdefault(slot, mover)
                raise
            return True

        await LiveMessage(edit, _EDIT_SECONDS).follow(cards())

    async def _card(self, board: ChatBoard, mover: Actor) -> Card | None:
        actor = mover._replace(
            name=board.name, guild_id=board.guild_id, channel_id=board.channel_id
        )
        if not (board.token or board.is_reachable) or await self._is_silenced(board, actor):
            return None
        try:
            state = await self.services.games.look(actor, board.slot)
        except (Refusal, UnreadableGame):
            return None
        is_back_in_chat = state.message_id is not None
        if is_back_in_chat or (state.preferences.private and not board.is_private):
            return None
        with use_language(language_for(state.preferences.language or board.locale)):
            is_open = state.slot.mode.terms.watch and state.preferences.watchers
            may_watch = is_open and not (board.is_private or state.has_ended)
            watch = [watch_button(WatchGame(state.id))] * may_watch
            card = self.client.boards.card(actor, state, also=watch)
        card.is_unprompted = True
        return card

    async def _is_silenced(self, board: ChatBoard, actor: Actor) -> bool:
        """Whether they have left, or may not write there. Discord is asked once a minute."""
        if board.is_private:
            return False
        if time.monotonic() >= self._silenced_until:
            self._silenced, self._silenced_until = {}, time.monotonic() + 60
        if board.message_id not in self._silenced:
            try:
                await self._access.check_post(actor, by_bot=False)
            except Refusal as refusal:
                self._silenced[board.message_id] = refusal.reason is WebReason.CANNOT_WRITE
        return self._silenced.setdefault(board.message_id, False)

    async def _edit(self, board: ChatBoard, card: Card) -> bool:
        """By the token while it lasts, which is outside the global limit."""
        if board.token and self.services.clock.now() < board.shown_at + TOKEN_SECONDS:
            message_id = None if board.was_clicked else board.message_id
            if await self.client.live.edit_by_token(board.token, message_id, card):
                return True
        edit = self.client.sender.edit
        return board.is_reachable and await edit(board.channel_id, board.message_id, card)


async def setup(client: GameClient) -> None:
    await client.add_cog(FollowCog(client))

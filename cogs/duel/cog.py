"""/duel, and the buttons of a challenge and a result."""

import asyncio

import discord
from discord import app_commands

from bot.common.errors import Refusal
from bot.common.keyed_lock import KeyedLock
from bot.common.marks import N_
from bot.features.duels.errors import DuelReason
from bot.features.duels.models import Duel, Duelist, DuelState
from bot.features.duels.service import Challenge
from bot.game.modes import Mode
from bot.i18n.language import current_language, use_language
from bot.i18n.text import say
from cogs._client import BaseCog, served
from cogs._kit.reply import UNDELIVERED, Reply
from cogs._kit.text import name_of
from cogs.duel.buttons import AcceptDuel, DeclineDuel, PlayDuel, Rematch, WithdrawDuel
from cogs.duel.cards import DuelBoard, duel_card, result_card, waiting_card
from cogs.duel.posts import DuelPosts

_Answer = AcceptDuel | DeclineDuel | WithdrawDuel
# Discord's codes for a member, and for a user, that it does not know.
_UNKNOWN_PLAYER = (10007, 10013)
_MEMBER_WAIT = 5


def _public_card(reply: Reply) -> int | None:
    """The id of the message that was pressed, unless it is a board or a private copy."""
    message = reply.interaction.message
    return message.id if message and not message.flags.ephemeral else None


class DuelCog(BaseCog):
    async def cog_load(self) -> None:
        self._answering = KeyedLock()
        # So that a second tap is not shown an offer which is then taken back, never posted.
        self._challenging = KeyedLock()
        self._posts = DuelPosts(self.client)
        self.client.boards.modes[Mode.DUEL] = DuelBoard(self._posts.after_last_move)
        self.client.route(AcceptDuel, self.answer)
        self.client.route(DeclineDuel, self.answer)
        self.client.route(WithdrawDuel, self.answer)
        self.client.route(PlayDuel, self.play)
        self.client.route(Rematch, self.rematch)

    @app_commands.command(description=N_("Challenge someone: the same tiles, 100 moves each"))
    @app_commands.describe(opponent=N_("Who to challenge"))
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=True)
    @served
    async def duel(self, reply: Reply, opponent: discord.User) -> None:
        await self.client.game_channels.require(reply)
        if opponent.bot:
            raise Refusal(say("Bots do not duel. Pick a person, or try `/daily`."))
        if reply.actor.guild_id and not isinstance(opponent, discord.Member):
            raise Refusal(DuelReason.NOT_HERE)
        duelist = Duelist(opponent.id, name_of(opponent))
        async with self._challenging.at(reply.actor.player_id):
            await self._announce(reply, await self.services.duels.challenge(reply.actor, duelist))

    async def answer(self, reply: Reply, action: _Answer) -> None:
        # In turn, so that of two taps just one finds the offer open, and tells the other player.
        async with self._answering.at(action.duel_id):
            await self._answer(reply, action)

    async def _answer(self, reply: Reply, action: _Answer) -> None:
        duels, actor = self.services.duels, reply.actor
        duel = await duels.watch(actor, action.duel_id)
        was_offered = duel.state is DuelState.OFFERED
        if was_offered and isinstance(action, WithdrawDuel):
            duel = await duels.withdraw(actor, duel.id)
        elif was_offered:
            duel = await duels.answer(actor, duel.id, accept=isinstance(action, AcceptDuel))
        await self._update(reply, duel)
        # An answer on a private copy has to reach the other player too.
        if was_offered and not _public_card(reply):
            with use_language(await self.client.locales.for_everyone(reply)):
                if not await self._posts.refresh(duel):
                    await reply.send(duel_card(duel), private=False)
                    await self._note_card(reply, duel, reply.sent_id)

    async def play(self, reply: Reply, action: PlayDuel) -> None:
        duels, actor = self.services.duels, reply.actor
        duel = await duels.watch(actor, action.duel_id)
        if duel.state is DuelState.SETTLED:
            if _public_card(reply):
                await self._update(reply, duel)
            if not await self._posts.answer_with_result(reply, duel):
                preferences = await self.services.preferences.of(actor.player_id)
                await reply.send(await result_card(duels, duel, preferences), private=True)
        elif duel.state is DuelState.PLAYING:
            state = await self.services.games.look(actor, await duels.enter(actor, duel))
            card = (
                waiting_card(duel, state)
                if state.is_over
                else self.client.boards.card(actor, state)
            )
            await reply.send(card, private=True)
        else:
            await reply.send(duel_card(duel), private=True)

    async def rematch(self, reply: Reply, action: Rematch) -> None:
        await self.client.game_channels.require(reply)
        duels, actor = self.services.duels, reply.actor
        async with self._challenging.at(actor.player_id):
            rival = (await duels.look(actor, action.duel_id)).rival_of(actor.player_id)
            if rival.player_id and await self._has_left(actor.guild_id, rival.player_id):
                raise Refusal(DuelReason.NOT_HERE)
            await self._announce(reply, await duels.challenge(actor, rival))

    async def _has_left(self, guild_id: int | None, player_id: int) -> bool:
        """False if that cannot be told, as where only a player has installed the bot."""
        if guild := self.client.get_guild(guild_id or 0):
            try:
                async with asyncio.timeout(_MEMBER_WAIT):
                    await guild.fetch_member(player_id)
            except UNDELIVERED as error:
                return isinstance(error, discord.NotFound) and error.code in _UNKNOWN_PLAYER
        return False

    async def _announce(self, reply: Reply, challenge: Challenge) -> None:
        duel = challenge.duel
        if not challenge.is_new:
            # Asking again shows the open duel to the asker alone, and pings nobody.
            await reply.send(duel_card(duel), private=True)
            return
        with use_language(await self.client.locales.for_everyone(reply)):
            try:
                await reply.post(duel_card(duel, ping=True), ping=duel.opponent.player_id)
            except (Refusal, *UNDELIVERED):
                await self.services.duels.forget(duel)
                raise
            await self._note_card(reply, duel, reply.sent_id)

    async def _update(self, reply: Reply, duel: Duel) -> None:
        card_id = _public_card(reply)
        with use_language(
            await self.client.locales.for_everyone(reply) if card_id else current_language()
        ):
            await reply.update(duel_card(duel))
            await self._note_card(reply, duel, card_id)

    async def _note_card(self, reply: Reply, duel: Duel, card_id: int | None) -> None:
        interaction = reply.interaction
        # Where only a player has installed the bot, it cannot come back to a message.
        is_guest = interaction.is_user_integration() and not interaction.is_guild_integration()
        if card_id and not is_guest:
            await self.services.duels.note_card(
                duel, reply.actor.channel_id, card_id, current_language().code
            )

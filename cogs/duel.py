"""/duel, and the buttons of a challenge and a result."""

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.records import Duelist, DuelState, Mode
from bot.services.duels import Challenge
from cogs.ui import actions
from cogs.ui.client import Feature, GameClient, served
from cogs.ui.duel import DuelFace, duel_card, show_result
from cogs.ui.reply import UNDELIVERED, Reply
from cogs.ui.words import name_of


class Duel(Feature):
    async def cog_load(self) -> None:
        self.client.boards.faces[Mode.DUEL] = DuelFace(self.services.duels)
        self.client.route(actions.AcceptDuel, self.answer)
        self.client.route(actions.DeclineDuel, self.answer)
        self.client.route(actions.PlayDuel, self.play)
        self.client.route(actions.Rematch, self.rematch)

    @app_commands.command(description="Challenge someone: the same tiles, the higher score wins")
    @app_commands.describe(opponent="Who to challenge")
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=True)
    @served
    async def duel(self, reply: Reply, opponent: discord.User) -> None:
        if opponent.bot:
            raise Refusal("Bots do not duel. Pick a person, or try `/daily`.")
        if reply.visit.server_id and not isinstance(opponent, discord.Member):
            raise Refusal("That player is not in this server, so they could not accept.")
        duelist = Duelist(opponent.id, name_of(opponent))
        await self._announce(reply, await self.services.duels.challenge(reply.visit, duelist))

    async def answer(self, reply: Reply, action: actions.AcceptDuel | actions.DeclineDuel) -> None:
        accept = isinstance(action, actions.AcceptDuel)
        duel = await self.services.duels.answer(reply.visit, action.duel_id, accept=accept)
        await reply.update(duel_card(duel))

    async def play(self, reply: Reply, action: actions.PlayDuel) -> None:
        duels = self.services.duels
        duel = await duels.look(reply.visit, action.duel_id)
        if duel.state is DuelState.SETTLED:
            await show_result(reply, duels, duel, on_request=True)
        elif duel.state is DuelState.PLAYING:
            view = await self.services.core.look(reply.visit, await duels.enter(reply.visit, duel))
            await reply.send(self.client.boards.card(reply.visit, view), private=True)
        else:
            await reply.send(duel_card(duel), private=True)

    async def rematch(self, reply: Reply, action: actions.Rematch) -> None:
        await self._announce(reply, await self.services.duels.rematch(reply.visit, action.duel_id))

    async def _announce(self, reply: Reply, challenge: Challenge) -> None:
        try:
            # Asking again shows the open duel to the asker alone: the opponent sees nothing new.
            await reply.send(duel_card(challenge.duel), private=not challenge.is_new)
        except UNDELIVERED:
            if challenge.is_new:
                await self.services.duels.forget(challenge.duel)
            raise


async def setup(client: GameClient) -> None:
    await client.add_cog(Duel(client))

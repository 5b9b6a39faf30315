"""/moderate, for members with Manage Server."""

import discord
from discord import app_commands

from bot.errors import Refusal
from cogs.ui import actions
from cogs.ui.cards import Card, confirmation
from cogs.ui.client import Feature, GameClient, served
from cogs.ui.reply import Reply
from cogs.ui.words import name_of, plain

CONSEQUENCES = (
    "This covers every ranking, dailies and duel wins too, and cannot be undone. Games and "
    "personal bests are kept, and games and duels in progress will still be ranked."
)


def _managed_server(reply: Reply, expected: int | None = None) -> int:
    """Checked on every step: a server can open the command to anyone, and roles change."""
    server_id = reply.visit.server_id
    if server_id is None or expected not in (None, server_id):
        raise Refusal("That works only in the server whose leaderboard it is.")
    permissions = reply.interaction.permissions
    if not (permissions.manage_guild or permissions.administrator):
        raise Refusal("That needs the Manage Server permission.")
    return server_id


class Moderation(Feature):
    moderate = app_commands.Group(
        name="moderate",
        description="Manage this server's 2048 leaderboard",
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
    )

    async def cog_load(self) -> None:
        self.client.route(actions.RemoveScores, self.remove_scores)
        self.client.route(actions.ResetScores, self.reset_scores)

    @moderate.command(description="Remove one player's scores from this server's leaderboard")
    @app_commands.describe(player="Whose scores to remove. For someone who left, paste their id")
    @served
    async def remove(self, reply: Reply, player: discord.User) -> None:
        action = actions.RemoveScores(_managed_server(reply), player.id)
        question = f"### Remove {plain(name_of(player))}'s scores?\n{CONSEQUENCES}"
        await reply.send(confirmation(question, "Remove scores", action), private=True)

    @moderate.command(description="Empty this server's leaderboard")
    @served
    async def reset(self, reply: Reply) -> None:
        action = actions.ResetScores(_managed_server(reply))
        question = f"### Reset this server's leaderboard?\n{CONSEQUENCES}"
        await reply.send(confirmation(question, "Reset leaderboard", action), private=True)

    async def remove_scores(self, reply: Reply, action: actions.RemoveScores) -> None:
        server_id = _managed_server(reply, action.server_id)
        await self.services.leaderboard.remove(reply.visit, server_id, action.player_id)
        await reply.update(Card("Their scores are off this server's leaderboard."))

    async def reset_scores(self, reply: Reply, action: actions.ResetScores) -> None:
        await self.services.leaderboard.reset(reply.visit, _managed_server(reply, action.server_id))
        await reply.update(Card("This server's leaderboard is reset."))


async def setup(client: GameClient) -> None:
    await client.add_cog(Moderation(client))

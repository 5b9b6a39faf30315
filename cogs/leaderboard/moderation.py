"""/moderate, for members with Manage Server."""

import discord
from discord import app_commands

from bot.common.errors import Refusal
from bot.common.marks import N_
from bot.game.models import Score
from bot.i18n.markup import plain
from bot.i18n.text import number, say, say_count
from cogs._client import BaseCog, served
from cogs._kit import incoming
from cogs._kit.cards import Card, confirmation
from cogs._kit.permissions import managed_guild
from cogs._kit.reply import Reply
from cogs._kit.text import name_of
from cogs.leaderboard.buttons import BanPlayer, PickInspection, RemoveScores, ResetScores
from cogs.leaderboard.inspection import MOST_OPTIONS, inspection_card

CONSEQUENCES = N_(
    "This covers every ranking and event, and cannot be undone. "
    "Games that are already begun can go on, but never rank here again."
)
_PLAYER = N_("Which player. For someone who left, paste their id")
_MOST_LISTED = 6


def _heading(player: discord.User) -> str:
    return f"### {plain(name_of(player))}"


def _shown_heading(reply: Reply) -> str | None:
    """A button holds only the player's id, so their name is taken from its card."""
    texts = incoming.shown_texts(reply.interaction)
    return next((text for text in texts if text.startswith("### ") and "\n" not in text), None)


def _asked_at(reply: Reply) -> int:
    return (reply.interaction.message or reply.interaction).id


def _removed(held: list[Score], titles: dict[Score, str]) -> str:
    if not held:
        return say("This player had no scores here, so none were removed.")
    lines = [f"- {plain(title)} · {number(each.score)}" for each, title in titles.items()]
    if more := len(held) - len(lines):
        # Translators: ends a list of scores.
        lines.append(say_count("- and {count} more", "- and {count} more", more))
    total = say_count("Removed {count} score:", "Removed {count} scores:", len(held))
    return "\n".join([total, *lines])


class ModerationCog(BaseCog):
    moderate = app_commands.Group(
        name="moderate",
        description=N_("Manage this server's 2048 leaderboard"),
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
    )

    async def cog_load(self) -> None:
        self.client.route(RemoveScores, self.remove_scores)
        self.client.route(ResetScores, self.reset_scores)
        self.client.route(BanPlayer, self.ban_player)
        self.client.route(PickInspection, self.pick_inspection)

    @moderate.command(description=N_("Remove one player's scores from this server's rankings"))
    @app_commands.describe(player=_PLAYER)
    @served
    async def remove(self, reply: Reply, player: discord.User) -> None:
        action = RemoveScores(managed_guild(reply), player.id)
        question = "\n".join([say("**Remove this player's scores?**"), say(CONSEQUENCES)])
        card = confirmation(question, say("Remove scores"), action, _heading(player))
        await reply.send(card, private=True)

    @moderate.command(description=N_("Empty this server's leaderboard"))
    @served
    async def reset(self, reply: Reply) -> None:
        action = ResetScores(managed_guild(reply))
        question = "\n".join([say("### Reset this server's leaderboard?"), say(CONSEQUENCES)])
        await reply.send(confirmation(question, say("Reset leaderboard"), action), private=True)

    @moderate.command(
        description=N_("Keep a player off this server's rankings, events, races and co-op board")
    )
    @app_commands.describe(player=_PLAYER)
    @served
    async def ban(self, reply: Reply, player: discord.User) -> None:
        guild_id = managed_guild(reply)
        if await self.services.leaderboard.is_banned(guild_id, player.id):
            raise Refusal(say("{name} is banned already.", name=plain(name_of(player))))
        question = say(
            "**Ban this player from this server's rankings, events, races and co-op board?**\n"
            "Their scores here are removed for good, even if you lift the ban later."
        )
        action = BanPlayer(guild_id, player.id)
        # Translators: a button.
        card = confirmation(question, say("Ban player"), action, _heading(player))
        await reply.send(card, private=True)

    @moderate.command(description=N_("Let a banned player take part again"))
    @app_commands.describe(player=_PLAYER)
    @served
    async def unban(self, reply: Reply, player: discord.User) -> None:
        guild_id, name = managed_guild(reply), plain(name_of(player))
        if not await self.services.leaderboard.unban(reply.actor, guild_id, player.id):
            raise Refusal(say("{name} is not banned.", name=name))
        notice = say("{name} is no longer banned. Games begun from now on count here.", name=name)
        await reply.send(Card(notice), private=True)

    @moderate.command(description=N_("See the game behind a player's ranked score"))
    @app_commands.describe(player=_PLAYER)
    @served
    async def inspect(self, reply: Reply, player: discord.User) -> None:
        pick = PickInspection(managed_guild(reply), player.id)
        await reply.send(await self._inspection(reply, pick, _heading(player)), private=True)

    async def pick_inspection(self, reply: Reply, action: PickInspection) -> None:
        managed_guild(reply, action.guild_id)
        picked = incoming.choice(reply.interaction)
        await reply.update(await self._inspection(reply, action, _shown_heading(reply), picked))

    async def remove_scores(self, reply: Reply, action: RemoveScores) -> None:
        who = managed_guild(reply, action.guild_id), action.player_id
        held = await self.services.leaderboard.remove(reply.actor, *who, asked_at=_asked_at(reply))
        titles = await self.services.inspector.titles(held[:_MOST_LISTED])
        await reply.update(Card(_shown_heading(reply), _removed(held, titles)))

    async def ban_player(self, reply: Reply, action: BanPlayer) -> None:
        who = managed_guild(reply, action.guild_id), action.player_id
        held = await self.services.leaderboard.ban(reply.actor, *who)
        notice = say(
            "This player is **banned** from this server's rankings, events, races and co-op board. "
            "Their own game goes on. `/moderate unban` lifts the ban."
        )
        titles = await self.services.inspector.titles(held[:_MOST_LISTED])
        await reply.update(Card(_shown_heading(reply), notice, _removed(held, titles)))

    async def reset_scores(self, reply: Reply, action: ResetScores) -> None:
        guild_id = managed_guild(reply, action.guild_id)
        await self.services.leaderboard.begin_reset(reply.actor, guild_id, _asked_at(reply))
        # A large one takes a while, and Cancel would no longer cancel it.
        await reply.update(Card(say("Resetting the leaderboard…")))
        await self.services.leaderboard.complete_reset(guild_id)
        await reply.update(Card(say("This server's leaderboard is reset.")))

    async def _inspection(
        self, reply: Reply, pick: PickInspection, heading: str | None, picked: str | None = None
    ) -> Card:
        actor, who = reply.actor, (pick.guild_id, pick.player_id)
        scores = await self.services.leaderboard.held(actor, *who)
        held = [each for each in scores if not each.ladder.counts_wins][:MOST_OPTIONS]
        if not held:
            return Card(heading, say("This player has no ranked game in this server."))
        shown = next((each for each in held if each.stored_as == picked), held[0])
        most_bytes = reply.interaction.filesize_limit if reply.may_upload else 0
        found = await self.services.inspector.inspect(actor, *who, shown, most_bytes)
        titles = await self.services.inspector.titles(held)
        return inspection_card(heading, shown, found, titles, pick)

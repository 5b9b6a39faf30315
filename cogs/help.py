"""/help."""

from discord import app_commands

from bot.common.marks import N_
from bot.i18n.text import say
from cogs._client import BaseCog, GameClient, served
from cogs._kit.cards import GOLD, Card
from cogs._kit.reply import Reply

# Translators: it has to fit one screen of a phone, so keep each command to one short line.
HELP = N_("""\
### How to play 2048
Arrows slide every tile. Equal tiles join, and score their sum. Make **2048** to win. \
A game ranks with up to 3 hints.
`/2048` your saved game
`/2048 size:5` 3×3 to 8×8
`/2048 private:True` hidden
`/daily` challenge, par, league
`/duel` `/race` play friends
`/coop` play together
`/event` contests, calendar
`/leaderboard` `/stats`
`/review` `/replay` past games
`/puzzle` fix your mistakes
`/settings` theme, language
`/privacy` your data
`/setup` `/moderate` managers
-# A problem? Tell the bot's host.""")


class HelpCog(BaseCog):
    @app_commands.command(description=N_("The rules and the commands"))
    @served
    async def help(self, reply: Reply) -> None:
        web = say("-# **{button}** opens the web board.", button=say("Keys & swipe"))
        text = "\n".join([say(HELP), *[web] * self.client.has_web])
        await reply.send(Card(text, accent=GOLD), private=True)


async def setup(client: GameClient) -> None:
    await client.add_cog(HelpCog(client))

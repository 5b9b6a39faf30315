"""/help."""

from discord import app_commands

from bot.words.marks import later
from bot.words.speech import say
from cogs.ui.cards import GOLD, Card
from cogs.ui.client import Feature, GameClient, served
from cogs.ui.reply import Reply

HELP = later("""\
### How to play 2048
Arrows slide every tile. Two equal tiles join into one, and score its value. Each move adds a \
2 or a 4. Make **2048** to win, and play on until no move is left. **Undo** goes back up to 100 \
moves; it and **Hint** end your unassisted score.

`/2048` your game, always saved
`/2048 size:5` from 3×3 to 8×8
`/2048 private:True` only you see it
`/daily` today's challenge
`/duel` challenge a friend
`/coop` one board for the channel
`/leaderboard` this server's best
`/stats` anyone's record
`/review` `/replay` a past game
`/settings` themes and more
`/privacy` get or erase your data
`/moderate` for server managers
-# Something wrong? Tell whoever hosts this bot.""")


class Help(Feature):
    @app_commands.command(description=later("The rules and the commands"))
    @served
    async def help(self, reply: Reply) -> None:
        await reply.send(Card(say(HELP), accent=GOLD), private=True)


async def setup(client: GameClient) -> None:
    await client.add_cog(Help(client))

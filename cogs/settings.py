"""/settings."""

from discord import app_commands

from bot.records import BoardStyle, Preferences, ThemeName
from bot.words.language import languages, speaking
from bot.words.marks import later
from bot.words.speech import say
from cogs.ui import actions, incoming
from cogs.ui.cards import GOLD, Card
from cogs.ui.client import Feature, GameClient, served
from cogs.ui.components import menu
from cogs.ui.reply import Reply

# For each preference, its choices and their labels.
MENUS: dict[str, dict[str | bool, str]] = {
    "theme": {
        ThemeName.CLASSIC: later("Theme: classic"),
        ThemeName.RAINBOW: later("Theme: rainbow"),
        ThemeName.DARK: later("Theme: dark"),
        ThemeName.CONTRAST: later("Theme: high contrast"),
    },
    "style": {
        BoardStyle.PICTURE: later("Board: picture"),
        BoardStyle.GRID: later("Board: text, no upload"),
        BoardStyle.WORDS: later("Board: screen readers"),
    },
    "private": {False: later("Public games"), True: later("Private games")},
    "duels": {True: later("Duels: on"), False: later("Duels: off")},
}
_AS_DISCORD = "discord"


def _card(preferences: Preferences, language: str | None) -> Card:
    menus = [
        menu(
            actions.PickPreference(name),
            {str(choice): say(label) for choice, label in choices.items()},
            str(getattr(preferences, name)),
        )
        for name, choices in MENUS.items()
    ]
    # Each is in its own words, for someone who cannot read the rest of the card.
    choices = {_AS_DISCORD: say("Language: as in Discord")}
    choices |= {code: each.name for code, each in languages().items()}
    menus.append(menu(actions.PickLanguage(), choices, language or _AS_DISCORD))
    note = say(
        "-# Saved as you choose, for every server. A board's look changes on its next move. "
        "One that is open stays as public or private as it is: `/2048` opens a new one."
    )
    return Card(say("### ⚙️ Your settings"), *menus, note, accent=GOLD)


class Settings(Feature):
    async def cog_load(self) -> None:
        self.client.route(actions.PickPreference, self.pick)
        self.client.route(actions.PickLanguage, self.pick_language)

    @app_commands.command(
        description=later("Choose a theme, a language, a text board, private games, or no duels")
    )
    @served
    async def settings(self, reply: Reply) -> None:
        await reply.send(await self._card(reply), private=True)

    async def pick(self, reply: Reply, action: actions.PickPreference) -> None:
        picked = incoming.choice(reply.interaction)
        choice = next(choice for choice in MENUS[action.name] if str(choice) == picked)
        await self.services.profiles.choose(reply.visit.player_id, action.name, choice)
        await reply.update(await self._card(reply))

    async def pick_language(self, reply: Reply, _: actions.PickLanguage) -> None:
        picked = incoming.choice(reply.interaction)
        code = None if picked == _AS_DISCORD else picked
        await self.services.languages.choose(reply.visit.player_id, code)
        with speaking(await self.client.interpreter.for_player(reply)):
            await reply.update(await self._card(reply))

    async def _card(self, reply: Reply) -> Card:
        player_id = reply.visit.player_id
        preferences = await self.services.profiles.preferences(player_id)
        return _card(preferences, await self.services.languages.chosen_by(player_id))


async def setup(client: GameClient) -> None:
    await client.add_cog(Settings(client))

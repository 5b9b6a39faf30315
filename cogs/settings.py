"""/settings."""

from discord import app_commands

from bot.common.marks import later
from bot.game.models import BoardStyle, Preferences
from bot.i18n.language import languages, speaking
from bot.i18n.text import say
from bot.render.themes import ThemeName
from cogs._client import Feature, GameClient, served
from cogs._kit import incoming
from cogs._kit.cards import GOLD, Card
from cogs._kit.components import menu
from cogs._kit.custom_ids import Action
from cogs._kit.reply import Reply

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


class PickPreference(Action, verb="prefer"):
    name: str


class PickLanguage(Action, verb="language"):
    pass


def _card(preferences: Preferences) -> Card:
    menus = [
        menu(
            PickPreference(name),
            {str(choice): say(label) for choice, label in choices.items()},
            str(getattr(preferences, name)),
        )
        for name, choices in MENUS.items()
    ]
    # Each is in its own words, for someone who cannot read the rest of the card.
    choices = {_AS_DISCORD: say("Language: as in Discord")}
    choices |= {code: each.name for code, each in languages().items()}
    menus.append(menu(PickLanguage(), choices, preferences.language or _AS_DISCORD))
    note = say(
        "-# Saved as you choose, for every server. A board's look changes on its next move. "
        "One that is open stays as public or private as it is: `/2048` opens a new one."
    )
    return Card(say("### ⚙️ Your settings"), *menus, note, accent=GOLD)


class SettingsCog(Feature):
    async def cog_load(self) -> None:
        self.client.route(PickPreference, self.pick)
        self.client.route(PickLanguage, self.pick_language)

    @app_commands.command(
        description=later("Choose a theme, a language, a text board, private games, or no duels")
    )
    @served
    async def settings(self, reply: Reply) -> None:
        preferences = await self.services.preferences.of(reply.visit.player_id)
        await reply.send(_card(preferences), private=True)

    async def pick(self, reply: Reply, action: PickPreference) -> None:
        picked = incoming.choice(reply.interaction)
        choice = next(choice for choice in MENUS[action.name] if str(choice) == picked)
        chosen = await self.services.preferences.choose(reply.visit.player_id, action.name, choice)
        await reply.update(_card(chosen))

    async def pick_language(self, reply: Reply, _: PickLanguage) -> None:
        picked = incoming.choice(reply.interaction)
        code = None if picked == _AS_DISCORD else picked
        chosen = await self.services.preferences.choose(reply.visit.player_id, "language", code)
        with speaking(await self.client.interpreter.for_player(reply)):
            await reply.update(_card(chosen))


async def setup(client: GameClient) -> None:
    await client.add_cog(SettingsCog(client))

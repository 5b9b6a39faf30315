"""The loopback Discord's lists of commands, which come back in Discord's form and not as sent."""

import itertools
import re

from discord import Locale

from tests.rig import payloads
from tests.rig.limits import _demand

ENTRY_POINT = {"type": 4, "name": "launch", "description": "Launch an activity", "handler": 2}
LOCALIZATIONS = ("name_localizations", "description_localizations")
_SUBCOMMAND, _GROUP = 1, 2


def _wordings(part, field):
    """A name or a description, in every language."""
    translations = part.get(f"{field}_localizations") or {}
    _demand(translations.keys() <= {each.value for each in Locale}, "an unknown locale", part)
    return [part[field], *translations.values()]


def _checked_size(part):
    """Check a command, an option or a choice. Only the longest wording of each text counts."""
    names = _wordings(part, "name")
    is_choice = "value" in part
    texts = names if is_choice else _wordings(part, "description")
    _demand(all(0 < len(text) <= 100 for text in texts), "a text takes 1 to 100 characters", part)
    if is_choice:
        _demand(len(str(part["value"])) <= 100, "a value takes 100 characters", part)
        return max(map(len, names)) + len(str(part["value"]))
    is_sound = all(re.fullmatch(r"[-\w']{1,32}", name) and name == name.lower() for name in names)
    _demand(is_sound, "a name is one lower-case word of up to 32 characters", part)
    options, choices = part.get("options") or [], part.get("choices") or []
    _demand(max(len(options), len(choices)) <= 25, "more than 25 options or choices", part)
    _demand(len({each["name"] for each in options}) == len(options), "an option twice", part)
    required = [bool(each.get("required")) for each in options]
    _demand(required == sorted(required, reverse=True), "required options come first", part)
    kinds = {each["type"] in (_SUBCOMMAND, _GROUP) for each in options}
    _demand(len(kinds) < 2, "subcommands beside other options", part)
    return max(map(len, names)) + max(map(len, texts)) + sum(map(_checked_size, options + choices))


def check_commands(commands):
    """What Discord demands of slash commands, from its reference of application commands."""
    names = [command["name"] for command in commands]
    _demand(len(set(names)) == len(names) <= 100, "over 100 commands, or one twice", names)
    for command in commands:
        _demand(_checked_size(command) <= 8000, "a command takes 8,000 characters", command)


def _as_listed(part, with_localizations):
    """Defaults are left out, and so are translations unless they were asked for."""
    listed = {
        name: value
        for name, value in part.items()
        if name not in (*LOCALIZATIONS, "options", "choices", "required")
    }
    if with_localizations:
        listed |= {name: part.get(name) or None for name in LOCALIZATIONS}
    if part.get("required"):
        listed["required"] = True
    for name in ("options", "choices"):
        if part.get(name):
            listed[name] = [_as_listed(inner, with_localizations) for inner in part[name]]
    return listed


class Commands(dict):
    """The commands' names by server id, or by None for the global ones.

    Emptying a list, or removing it, is how a test makes Discord lose commands.
    """

    def __init__(self):
        super().__init__()
        # In full, by (server id, name).
        self.bodies = {}
        self._versions = itertools.count(1)

    def enable_activities(self):
        self.overwrite(None, [*self.listed(None), ENTRY_POINT])

    def listed(self, guild_id, with_localizations=True):
        bodies = (self.bodies[guild_id, name] for name in sorted(self.get(guild_id, ())))
        return [_as_listed(body, with_localizations) for body in bodies]

    def overwrite(self, guild_id, commands):
        """Returns False, and changes nothing, if the Entry Point would go: error 50240."""
        check_commands(commands)
        kinds = {command["type"] for command in self.listed(guild_id)}
        if 4 in kinds - {command["type"] for command in commands}:
            return False
        self[guild_id] = [command["name"] for command in commands]
        for command in commands:
            permissions = command.get("default_member_permissions")
            body = self.bodies[guild_id, command["name"]] = {
                **command,
                "id": str(next(self._versions)),
                "version": str(next(self._versions)),
                "application_id": str(payloads.APPLICATION_ID),
                "default_permission": True,
                "default_member_permissions": None if permissions is None else str(permissions),
            }
            if guild_id:
                body["guild_id"] = str(guild_id)
                for global_only in ("contexts", "integration_types", "dm_permission"):
                    body.pop(global_only, None)
        return True

"""The loopback Discord's lists of commands, which come back in Discord's form and not as sent."""

import itertools

from tests.rig import payloads

ENTRY_POINT = {"type": 4, "name": "launch", "description": "Launch an activity", "handler": 2}
LOCALIZATIONS = ("name_localizations", "description_localizations")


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

    def listed(self, server_id, with_localizations=True):
        bodies = (self.bodies[server_id, name] for name in sorted(self.get(server_id, ())))
        return [_as_listed(body, with_localizations) for body in bodies]

    def overwrite(self, server_id, commands):
        """Returns False, and changes nothing, if the Entry Point would go: error 50240."""
        kinds = {command["type"] for command in self.listed(server_id)}
        if 4 in kinds - {command["type"] for command in commands}:
            return False
        self[server_id] = [command["name"] for command in commands]
        for command in commands:
            permissions = command.get("default_member_permissions")
            body = self.bodies[server_id, command["name"]] = {
                **command,
                "id": str(next(self._versions)),
                "version": str(next(self._versions)),
                "application_id": str(payloads.APPLICATION_ID),
                "default_permission": True,
                "default_member_permissions": None if permissions is None else str(permissions),
            }
            if server_id:
                body["guild_id"] = str(server_id)
                for global_only in ("contexts", "integration_types", "dm_permission"):
                    body.pop(global_only, None)
        return True

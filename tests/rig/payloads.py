"""Discord's JSON, with the fields that discord.py reads and of about the real size."""

import json

APPLICATION_ID = 900_000_000_000_000_001
ID_TO_COME = "<the id>"
JOINED = "2024-01-01T00:00:00+00:00"
ATTACH_FILES = 1 << 15
EVERYDAY_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | ATTACH_FILES


def user(user_id, name, bot=False):
    return {
        "id": str(user_id),
        "username": name,
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
        "public_flags": 0,
        "bot": bot,
    }


BOT_USER = user(APPLICATION_ID, "2048", bot=True)
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "2048",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1, "host"),
    "verify_key": "0",
    "flags": 0,
}


def member(player):
    return {
        "user": user(player.id, player.name),
        "roles": [],
        "joined_at": JOINED,
        "deaf": False,
        "mute": False,
        "flags": 0,
        "permissions": str(player.permissions),
    }


def _whereabouts(player):
    channel = {"id": str(player.channel_id), "type": 0, "name": "play", "position": 0}
    if player.guild_id is None:
        return {"context": 1, "channel": channel | {"type": 1}, "user": member(player)["user"]}
    return {
        "context": 0,
        "channel": channel,
        "member": member(player),
        "guild_id": str(player.guild_id),
        "guild": {"id": str(player.guild_id), "locale": player.guild_locale, "features": []},
        "guild_locale": player.guild_locale,
    }


def interaction(player, kind, data, message_json):
    """An interaction as JSON, with ID_TO_COME in place of its id."""
    owner = {"0": str(player.guild_id or 0)} if player.bot_is_member else {"1": str(player.id)}
    event = {
        "id": ID_TO_COME,
        "application_id": str(APPLICATION_ID),
        "type": kind,
        "token": f"interaction-token-{ID_TO_COME}",
        "version": 1,
        "data": data,
        "channel_id": str(player.channel_id),
        "app_permissions": str(player.app_permissions),
        "locale": player.locale,
        "entitlements": [],
        "authorizing_integration_owners": owner,
        "attachment_size_limit": player.upload_limit,
    }
    text = json.dumps(event | _whereabouts(player))
    return f'{text[:-1]}, "message": {message_json}}}' if message_json else text


def message(message_id, channel_id, body):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 20,
        "author": BOT_USER,
        "application_id": str(APPLICATION_ID),
        "webhook_id": str(APPLICATION_ID),
        "content": body.get("content") or "",
        "components": body.get("components") or [],
        "flags": body["flags"],
        "timestamp": JOINED,
        "edited_timestamp": None,
        "attachments": [],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }

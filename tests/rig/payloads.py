"""Discord's JSON, with the fields that discord.py reads and of about the real size."""

from tests.rig.screen import walk

APPLICATION_ID = 900_000_000_000_000_001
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


def interaction(interaction_id, player, kind, data, message):
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "type": kind,
        "token": f"interaction-token-{interaction_id}",
        "version": 1,
        "data": data,
        "guild_id": str(player.server_id),
        "guild": {"id": str(player.server_id), "locale": "en-US", "features": []},
        "channel_id": str(player.channel_id),
        "channel": {"id": str(player.channel_id), "type": 0, "name": "play", "position": 0},
        "member": member(player),
        "app_permissions": str(player.app_permissions),
        "locale": "en-US",
        "entitlements": [],
        "authorizing_integration_owners": {"1": str(player.id)},
        "context": 0,
        "attachment_size_limit": player.upload_limit,
        **({"message": message} if message else {}),
    }


def message(message_id, channel_id, body, flags):
    """A message as Discord returns it: components numbered, and uploads turned into links."""
    components = body.get("components") or []
    for number, component in enumerate(walk(components), start=1):
        component["id"] = number
        for item in component.get("items", ()):
            name = item["media"]["url"].removeprefix("attachment://")
            url = f"https://cdn.invalid/attachments/{channel_id}/{message_id}/{name}"
            item["media"] = {"url": url, "proxy_url": url, "width": 480, "height": 480}
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 20,
        "author": BOT_USER,
        "application_id": str(APPLICATION_ID),
        "webhook_id": str(APPLICATION_ID),
        "content": body.get("content") or "",
        "components": components,
        "flags": flags | body.get("flags", 0),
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

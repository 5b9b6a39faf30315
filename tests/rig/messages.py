"""The loopback Discord's messages and interactions, and what became of each."""

import asyncio
import itertools
import json
import time
from collections import deque
from datetime import UTC, datetime
from typing import NamedTuple

from tests.rig import limits, payloads
from tests.rig.screen import Screen, walk

EPHEMERAL = 64
LOADING = 128
_upload_ids = itertools.count(10**18)


class Version(NamedTuple):
    """A message as one request left it."""

    landed_at: float
    json: str
    files: dict

    @property
    def screen(self):
        return Screen(json.loads(self.json)["components"])


class Message:
    def __init__(self, message_id, channel_id, versions_kept=None):
        self.id = message_id
        self.channel_id = channel_id
        self.payload = {"flags": 0}
        self.files = {}
        self.is_deleted = False
        # In the order in which they landed.
        self.history = deque(maxlen=versions_kept)

    def write(self, body, files):
        """Post or edit. What an edit does not mention stays."""
        whole = {key: body.get(key, self.payload.get(key)) for key in ("content", "components")}
        whole["flags"] = self.payload["flags"] & ~LOADING | (body.get("flags") or 0)
        if self.history:
            whole["flags"] = whole["flags"] & ~EPHEMERAL | self.payload["flags"] & EPHEMERAL
        files = files if "attachments" in body else self.files | files
        limits.check_message(body | whole, files)
        self._fill_in(list(walk(whole["components"] or ())))
        self.payload = payloads.message(self.id, self.channel_id, whole)
        if self.history:
            self.payload["edited_timestamp"] = datetime.now(UTC).isoformat()
        self.screen = Screen(self.payload["components"])
        self.files = files
        self.pings = body.get("allowed_mentions")
        self.history.append(Version(time.perf_counter(), json.dumps(self.payload), files))

    def _fill_in(self, parts):
        """Number the components that have no id, and turn uploads into links."""
        taken = {part.get("id") for part in parts}
        free = (number for number in itertools.count(1) if number not in taken)
        folder = f"https://cdn.invalid/attachments/{self.channel_id}/{next(_upload_ids)}/"
        for part in parts:
            part["id"] = part.get("id") or next(free)
            for media in limits.media_of(part):
                url = media["url"].replace("attachment://", folder)
                media.update(url=url, proxy_url=url, width=480, height=480)

    @property
    def json(self):
        return self.history[-1].json

    @property
    def is_private(self):
        return bool(self.payload["flags"] & EPHEMERAL)

    @property
    def is_loading(self):
        return bool(self.payload["flags"] & LOADING)


class Interaction:
    def __init__(self, player, kind, data, original):
        self.player = player
        self.channel_id = player.channel_id
        self.original = original
        # With the message as it is now, and all but the id, so that sending costs little.
        self.event = payloads.interaction(player, kind, data, original and original.json)
        self.id = self.sent_at = None
        # The (status, code) that every request for this interaction gets, for as long as it is set.
        self.fault = None
        self.callback_type = None
        self.callback_had_files = False
        self.answer_time = None
        self.shown_at = None
        self.modal = None
        self.requests = 0
        # Each message that was written, with what it showed just then.
        self.written = []
        self.acknowledged = asyncio.Event()
        self.shown = asyncio.Event()

    @property
    def message(self):
        return self.written[-1][0]

    @property
    def screen(self):
        return self.written[-1][1]

"""Making simcord's preview, which is built for tests, fit to play in."""

import asyncio
import time
import zlib
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

from aiohttp import web
from discord import ComponentType

from bot.common.clock import Clock
from bot.host.app import Bot

if TYPE_CHECKING:
    from simcord import Env
    from simcord.preview import Preview

_TICK = 0.25
# A redraw makes the page drop a click that is on its way, so it waits for a pause in them.
_IDLE_SECONDS = 3.0
# A board and its arrows fit a laptop's screen, and the guide stays beside them where there is room.
_STYLE = """
.gallery-image {
  height: clamp(180px, min(100vh - 440px, 100vw - 170px), 380px) !important;
  width: auto !important;
  object-fit: contain; object-position: left; color: transparent;
}
.component-section { grid-template-columns: minmax(0, 1fr) auto; }
#inspector-count { display: none; }
@media (max-height: 760px) { .channel-header { display: none; } }
@media (min-width: 1280px) {
  body:has(#inspector-panel[hidden]) #channel-message-list > [data-message-id="GUIDE"] {
    position: fixed; z-index: 1; top: 60px; left: 936px; width: min(100vw - 952px, 520px);
  }
}
"""
# The page stays where it is when a message comes, and a command would seem to have done nothing.
_SCRIPT = """
{
  const list = document.getElementById("channel-message-list");
  let newest;
  new MutationObserver(() => {
    const last = list.lastElementChild, before = newest;
    newest = last?.dataset.messageId ?? newest;
    if (before && newest !== before) setTimeout(() => last.scrollIntoView({ block: "nearest" }));
  }).observe(list, { childList: true });
}
"""


def _numbered(component: Mapping[str, Any]) -> Mapping[str, Any]:
    """The page knows a menu by its number, and would show the choice of the one before it."""
    if component.get("type") == ComponentType.button.value or "custom_id" not in component:
        return component
    return {**component, "id": zlib.crc32(component["custom_id"].encode())}


def adapt(preview: "Preview", guide_id: int) -> None:
    """simcord has no settings for this. It is why pyproject.toml allows one minor version."""
    from simcord.preview import _action_plans, _component_projection, _media

    class TrustedMedia(_media.MediaWorker):
        """The pictures are the bot's own. A process to check each one would delay every move."""

        async def _decode(self, key: str, blob: bytes, media_time: float | None) -> Any:
            return await asyncio.to_thread(_media._process_media, blob, media_time)

    preview._media_worker = TrustedMedia()
    shown_key, pressed_key = _component_projection._control_key, _action_plans._component_key
    _component_projection._control_key = lambda scope, component, path: shown_key(
        scope, _numbered(component) if scope.startswith("message") else component, path
    )
    _action_plans._component_key = lambda component, path, message_id: pressed_key(
        _numbered(component), path, message_id
    )
    server: Any = preview._server
    serve = server._static
    added = {"/preview.css": _STYLE.replace("GUIDE", str(guide_id)), "/app.js": _SCRIPT}

    async def with_additions(request: web.Request) -> Any:
        response = await serve(request)
        if request.path in added:
            response.body += added[request.path].encode()
        return response

    server._static = with_additions


@asynccontextmanager
async def in_real_time(env: "Env", clock: Clock) -> AsyncIterator[None]:
    """simcord's time stands still, so deadlines would never come and new links would be old."""
    # It also gives clicks a monotonic clock of their own, which the web board and jobs do not read.
    clock.learn = lambda made_at, received_at: None  # type: ignore[method-assign]

    clock.is_known.set()

    def catch_up() -> None:
        # Not `advance_time`, which fails any click that overlaps it.
        env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))

    async def keep_up() -> None:
        while True:
            await asyncio.sleep(_TICK)
            catch_up()

    catch_up()
    ticking = asyncio.create_task(keep_up())
    try:
        yield
    finally:
        ticking.cancel()


async def show_edits(env: "Env", bot: Bot, preview: "Preview", channel_id: int) -> None:
    """The page is redrawn only after a click, so it would miss what the bot edits by itself."""
    from simcord import SetupError

    def messages() -> str:
        return repr([each.components for each in env.backend.messages[channel_id].values()])

    shown, clicked_at = messages(), 0.0

    def note_click(_: object) -> None:
        nonlocal shown, clicked_at
        shown, clicked_at = messages(), time.time()

    bot.observers.append(note_click)
    while True:
        await asyncio.sleep(_TICK)
        if time.time() - clicked_at > _IDLE_SECONDS and (latest := messages()) != shown:
            # It is refused while a click is being answered.
            with suppress(SetupError):
                await preview.refresh()
                shown = latest

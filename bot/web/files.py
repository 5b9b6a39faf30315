"""The page and its files: read once, compressed once, and served under a strict policy."""

import gzip
import html
import json
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from string import Template
from typing import NamedTuple, Self

from aiohttp import hdrs, web

from bot.engine.board import SIZES
from bot.i18n.language import Language, languages, use_language
from bot.i18n.text import say, sized
from bot.render.lettering import FONT
from bot.render.picture import as_png
from bot.render.themes import THEMES, ThemeName
from bot.render.tiles import palette, tile
from bot.web.colours import page_colours, style_sheet
from bot.web.labels import wording

_PAGE = files("bot.web") / "page"
_TYPES = {
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "ttf": "font/ttf",
    "png": "image/png",
    "webmanifest": "application/manifest+json",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "manifest-src 'self'; require-trusted-types-for 'script'"
)
_ICON_SIDES = (192, 512)
_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}


class _File(NamedTuple):
    kind: str
    plain: bytes
    packed: bytes

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        return cls(_TYPES[name.rpartition(".")[2]], content, gzip.compress(content))

    def answer(self, request: web.BaseRequest, headers: dict[str, str]) -> web.Response:
        headers = {"Content-Type": self.kind, "Vary": "Accept-Encoding", **_HEADERS, **headers}
        if "gzip" not in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            return web.Response(body=self.plain, headers=headers)
        return web.Response(body=self.packed, headers={**headers, "Content-Encoding": "gzip"})


def browser_language(request: web.BaseRequest) -> Language:
    """For what is said before a session gives the player's own."""
    known = languages()
    for wish in request.headers.get(hdrs.ACCEPT_LANGUAGE, "").split(",", 10):
        code = wish.partition(";")[0].strip()
        family = [name for name in known if name.split("-")[0] == code.split("-")[0]]
        if family:
            return known[code if code in family else family[0]]
    return known["en"]


def _icon(side: int) -> bytes:
    picture = tile(11, side, False).copy()
    picture.putpalette(palette(THEMES[ThemeName.CLASSIC]))
    return as_png(picture)


def _manifest() -> bytes:
    page = "#" + bytes(page_colours(THEMES[ThemeName.CLASSIC])["page"]).hex()
    icons = [
        {"src": f"icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png"} for n in _ICON_SIDES
    ]
    # Not standalone, which on an iPhone would have storage of its own, and so no key.
    app = {"name": "2048", "start_url": "../", "scope": "../", "display": "minimal-ui"}
    return json.dumps({**app, "background_color": page, "icons": icons}).encode()


class Files:
    def __init__(self, *, has_activity: bool) -> None:
        contents = {
            path.name: path.read_bytes()
            for path in sorted(_PAGE.iterdir(), key=lambda path: path.name)
            if path.name.endswith((".js", ".css"))
        }
        contents |= {
            "themes.css": style_sheet().encode(),
            "font.ttf": FONT.read_bytes(),
            "app.webmanifest": _manifest(),
            **{f"icon-{side}.png": _icon(side) for side in _ICON_SIDES},
        }
        self._files = {name: _File.of(name, content) for name, content in contents.items()}
        # In each file's address, so that it can be cached for good: Discord's proxy does so anyway.
        self.version = blake2b(b"".join(contents.values()), digest_size=6).hexdigest()
        self._has_activity = has_activity
        self._page_in = cache(self._write_page)

    async def page(self, request: web.Request) -> web.Response:
        # Discord's phone apps frame it from a local file, which no list can name. With this query
        # the page leaves the browser's key alone, so whoever frames it gains nothing.
        is_activity = self._has_activity and {"frame_id", "instance_id"} <= set(request.query)
        policy = _POLICY if is_activity else f"{_POLICY}; frame-ancestors 'none'"
        headers = {"Content-Security-Policy": policy, "Cache-Control": "no-store"}
        return self._page_in(browser_language(request)).answer(request, headers)

    async def file(self, request: web.Request) -> web.Response:
        found = self._files.get(request.match_info["name"])
        if found is None:
            raise web.HTTPNotFound
        # While processes are upgraded one by one, a page may come from another release.
        is_ours = request.match_info["version"] == self.version
        caching = "public, max-age=31536000, immutable" if is_ours else "no-store"
        return found.answer(request, {"Cache-Control": caching})

    def _write_page(self, language: Language) -> _File:
        with use_language(language):
            words = wording()
            noscript = say("This board needs JavaScript. Your game can still be played in Discord.")
        page = Template((_PAGE / "index.html").read_text("utf-8")).substitute(
            language=words["language"],
            files=self.version,
            # All at once, or a slow connection would wait a round trip for each level of imports.
            preloads="".join(
                f'<link rel="modulepreload" href="{self.version}/{name}">'
                for name in self._files
                if name.endswith(".js")
            ),
            wording=json.dumps(words).replace("<", "\\u003c"),
            noscript=html.escape(noscript),
            sizes="".join(
                f'<label><input type="radio" name="size" value="{size}">{sized(size)}</label>'
                for size in SIZES
            ),
        )
        return _File.of("index.html", page.encode())

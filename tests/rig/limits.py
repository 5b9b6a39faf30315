"""What Discord demands of a message or a modal, from its reference of components."""

from tests.rig.screen import walk

COMPONENTS_V2 = 1 << 15
_ROW, _BUTTON, _TEXT_INPUT, _TEXT, _LABEL = 1, 2, 4, 10, 18
_LINK = 5
_LONGEST = {
    _BUTTON: {"label": 80, "url": 512},
    _TEXT_INPUT: {"label": 45, "placeholder": 100, "value": 4000},
    _LABEL: {"label": 45, "description": 100},
}


class PastLimit(Exception):
    pass


def _demand(holds, rule, *details):
    if not holds:
        raise PastLimit(rule, *details)


def _lengths(part, **longest):
    for field, most in longest.items():
        _demand(len(part.get(field) or "") <= most, f"{field} is longer than {most}", part)


def _unique(values, what):
    _demand(len(values) == len(set(values)), f"two {what} are the same", values)


def media_of(part):
    """The links to pictures and files in one component."""
    holders = (part, *part.get("items", ()))
    return [holder[key] for holder in holders for key in ("media", "file") if key in holder]


def _check_parts(parts):
    ids = [part["id"] for part in parts if part.get("id")]
    _unique(ids, "ids")
    _demand(all(0 < number < 2**31 for number in ids), "an id is not a 32-bit integer", ids)
    custom_ids = [part["custom_id"] for part in parts if "custom_id" in part]
    _unique(custom_ids, "custom_ids")
    _demand(all(0 < len(text) <= 100 for text in custom_ids), "a custom_id's length", custom_ids)
    for part in parts:
        kind = part["type"]
        _lengths(part, **_LONGEST.get(kind, {"placeholder": 150, "description": 1024}))
        if kind == _ROW:
            kinds = [child["type"] for child in part["components"]]
            fits = len(kinds) == 1 or (set(kinds) == {_BUTTON} and len(kinds) <= 5)
            _demand(fits, "a row holds one menu, or up to five buttons", kinds)
        elif kind == _BUTTON:
            _demand(part.get("label") or part.get("emoji"), "a button is blank", part)
            _demand(("custom_id" in part) != (part["style"] == _LINK), "a button's target", part)
        elif kind == _TEXT:
            _demand(part["content"], "a text is empty")
        elif "options" in part:
            _demand(0 < len(part["options"]) <= 25, "a menu has 1 to 25 options", part)
            _unique([option["value"] for option in part["options"]], "options")
            for option in part["options"]:
                _lengths(option, label=100, value=100, description=100)
        elif "items" in part:
            _demand(0 < len(part["items"]) <= 10, "a gallery has 1 to 10 items")
            for item in part["items"]:
                _lengths(item, description=1024)


def check_message(body, file_names):
    """`body` is the whole message, as it would stand after the request."""
    components = body.get("components") or []
    parts = list(walk(components))
    _check_parts(parts)
    _lengths(body, content=2000)
    _demand(len(file_names) <= 10, "more than 10 files")
    if body["flags"] & COMPONENTS_V2:
        _demand(not (body.get("content") or body.get("embeds")), "content beside components")
        _demand(len(parts) <= 40, "more than 40 components", len(parts))
        length = sum(len(part["content"]) for part in parts if part["type"] == _TEXT)
        _demand(length <= 4000, "more than 4000 characters of text", length)
    else:
        _demand(len(components) <= 5, "more than 5 rows")
        _demand(all(part["type"] == _ROW for part in components), "a layout without its flag")
    for part in parts:
        for media in media_of(part):
            scheme, _, name = media["url"].partition("://")
            _demand(scheme != "attachment" or name in file_names, "a file was not sent", name)


def check_modal(modal):
    _lengths(modal, title=45, custom_id=100)
    _demand(0 < len(modal["components"]) <= 5, "a modal has 1 to 5 components")
    _check_parts(list(walk(modal["components"])))

"""What to call a browser, so that its owner can pick it out of a list."""

# Most name the ones after them too, so the first that is found counts.
_BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    **{name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac")},
    "CrOS": "Chromebook",
    "Linux": "Linux",
}


def label(user_agent: str, *, is_activity: bool = False) -> str:
    """
    >>> label("Mozilla/5.0 (Linux; Android 10; K) Chrome/140.0.0.0 Mobile Safari/537.36")
    'Chrome · Android'
    """
    browser, system = (
        next((name for word, name in names.items() if word in user_agent), "")
        for names in (_BROWSERS, _SYSTEMS)
    )
    return " · ".join(filter(None, ("Discord" if is_activity else browser, system)))

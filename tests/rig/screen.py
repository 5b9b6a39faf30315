"""A message as a player sees it, read from its components."""

import re

from bot.engine.board import Board, Direction

ARROWS = dict(zip(Direction, ("⬅️", "⬆️", "⬇️", "➡️"), strict=True))
LABELS = dict(zip(Direction, ("Left", "Up", "Down", "Right"), strict=True))


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        for only_child in ("accessory", "component"):
            if only_child in component:
                yield component[only_child]


class Screen:
    def __init__(self, components):
        self.parts = list(walk(components))

    @property
    def text(self):
        return "\n".join(part["content"] for part in self.parts if part["type"] == 10)

    @property
    def alts(self):
        return [item["description"] for part in self.parts for item in part.get("items", ())]

    @property
    def buttons(self):
        return {
            part.get("label") or part["emoji"]["name"]: part
            for part in self.parts
            if part["type"] == 2
        }

    @property
    def enabled(self):
        return [label for label, button in self.buttons.items() if not button.get("disabled")]

    @property
    def menus(self):
        return [part for part in self.parts if part["type"] == 3]

    def option(self, label):
        """The menu and the value of the first option whose label has this in it."""
        return next(
            (menu, option["value"])
            for menu in self.menus
            for option in menu["options"]
            if label in option["label"]
        )

    @property
    def board(self):
        """From the picture's alt text, or from the screen-reader board."""
        rows = re.findall(r"Row \d: ([^.]*)\.", self.alts[0] if self.alts else self.text)
        return Board.from_rows([map(int, row.replace("empty", "0").split(", ")) for row in rows])

    @property
    def score(self):
        return self._figure("Score")

    @property
    def moves(self):
        return self._figure("Moves")

    @property
    def best(self):
        return self._figure("Best")

    def _figure(self, name):
        return int(re.search(rf"{name} ([\d,]+)", self.text)[1].replace(",", ""))

    def arrow(self, direction):
        """The name of an arrow's button. Those of the screen-reader board have labels."""
        return (LABELS if LABELS[direction] in self.buttons else ARROWS)[direction]

    def legal_arrow(self):
        """An arrow that moves something, if any does. Prefers a corner, as people do."""
        legal = set(self.board.legal_moves())
        arrows = (self.arrow(way) for way in map(Direction, "LDRU") if way in legal)
        return next((arrow for arrow in arrows if arrow in self.enabled), None)

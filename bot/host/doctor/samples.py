"""Cards as samples, and packing several into one message, so that few requests try them all."""

import json
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import NamedTuple, Self

import discord

from cogs._kit.cards import Card, Payload
from cogs._kit.components import Component, Layout

# Discord's limits for one message: components, characters of text, and files.
_LIMITS = (40, 4000, 10)


def walk(components: Iterable[Component]) -> Iterator[Component]:
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        if "accessory" in component:
            yield component["accessory"]


class Sample(NamedTuple):
    # How a player gets to see it.
    name: str
    container: Component
    files: dict[str, bytes]

    @classmethod
    async def of(cls, name: str, card: Card, *, uploads: bool) -> Self:
        view, files = await card.render(uploads=uploads)
        return cls(name, view.to_components()[0], {file.filename: file.fp.read() for file in files})

    @property
    def parts(self) -> list[Component]:
        return list(walk([self.container]))

    @property
    def size(self) -> tuple[int, int, int]:
        parts = self.parts
        return len(parts), sum(len(part.get("content", "")) for part in parts), len(self.files)


def _fits(pack: list[Sample]) -> bool:
    totals = map(sum, zip(*(sample.size for sample in pack), strict=True))
    return all(total <= limit for total, limit in zip(totals, _LIMITS, strict=True))


def packed(samples: Iterable[Sample]) -> list[list[Sample]]:
    """The largest first, each into the first message that has room."""
    packs: list[list[Sample]] = []
    for sample in sorted(samples, key=lambda sample: sample.size, reverse=True):
        if roomy := next((pack for pack in packs if _fits([*pack, sample])), None):
            roomy.append(sample)
        else:
            packs.append([sample])
    return packs


class _Containers(Layout):
    def __init__(self, containers: list[Component]) -> None:
        super().__init__([], None)
        self._containers = containers

    def to_components(self) -> list[Component]:
        return self._containers


def message_of(pack: list[Sample], channel_id: int) -> Payload:
    """No card shares an id or a file's name with another, and no button does anything."""
    containers, files = [], []
    for number, sample in enumerate(pack):
        written = json.dumps(sample.container).replace("attachment://", f"attachment://{number}")
        containers.append(json.loads(written))
        files += [discord.File(BytesIO(v), f"{number}{name}") for name, v in sample.files.items()]
        for part in walk(containers[-1:]):
            part.pop("id", None)
            if "custom_id" in part:
                # As long as it was, with a prefix that a running bot does not know.
                part["custom_id"] = f"dr{number:02}{part['custom_id'][4:]}"
            # Of the sample server's channels and roles, Discord knows only this one.
            if any(each["id"] != str(channel_id) for each in part.get("default_values", ())):
                del part["default_values"]
    return Payload(_Containers(containers), files)

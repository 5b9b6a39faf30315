"""The loopback Discord itself: the other tests prove nothing unless it is as strict as Discord."""

import asyncio

import pytest

from tests.rig.limits import COMPONENTS_V2, PastLimit
from tests.rig.messages import Message
from tests.rig.player import Player, acknowledged, shown
from tests.rig.process import until


def text(content="x", **fields):
    return {"type": 10, "content": content, **fields}


def buttons(*ids, label="x"):
    row = [{"type": 2, "style": 2, "label": label, "custom_id": each} for each in ids]
    return {"type": 1, "components": row}


def written(components):
    message = Message(1, 1)
    message.write({"flags": COMPONENTS_V2, "components": components}, {})
    return message


def test_only_components_without_an_id_are_numbered():
    message = written([text(), text(id=2), text(id=0), text(id=77)])
    assert [part["id"] for part in message.screen.parts] == [1, 2, 3, 77]


@pytest.mark.parametrize(
    ("most", "one_more"),
    [
        ([text(id=5), text(id=6)], [text(id=5), text(id=5)]),
        ([text(id=2**31 - 1)], [text(id=2**31)]),
        ([text() for _ in range(40)], [text() for _ in range(41)]),
        ([text("x" * 3999), text()], [text("x" * 4000), text()]),
        ([buttons(*"abcde")], [buttons(*"abcdef")]),
        ([buttons("a"), buttons("b")], [buttons("a"), buttons("a")]),
        ([buttons("a" * 100)], [buttons("a" * 101)]),
        ([buttons("a", label="x" * 80)], [buttons("a", label="x" * 81)]),
        ([text()], [{"type": 12, "items": [{"media": {"url": "attachment://unsent.png"}}]}]),
    ],
)
def test_a_message_past_a_limit_is_refused(most, one_more):
    written(most)
    with pytest.raises(PastLimit):
        written(one_more)


async def test_an_answer_waits_for_the_gateway_the_upload_and_the_way_there(discord, player):
    discord.network.set_round_trip(0.2)
    discord.network.upload_time = 0.1
    click = await player.move()
    assert player.message.history[-1].landed_at - click.sent_at >= 0.3
    assert [version.screen.moves for version in player.message.history] == [0, 1]


async def test_the_deadline_runs_while_the_gateway_stalls(discord, player):
    discord.deadline = 0.2
    with discord.gateway.stalled():
        click = await player.send_command("help")
        await asyncio.sleep(0.3)
        assert click.requests == 0
    await until(lambda: click.requests)
    discord.deadline = 60
    await player.command("help")
    assert click.callback_type is None


async def test_a_player_uses_menus_boxes_and_direct_messages(discord, bot):
    player = await Player(discord, guild_id=None).open()
    assert (await player.type("wasd")).screen.moves > 0
    await player.pick("screen readers", (await player.command("settings")).message)
    await player.open()
    click = player.about_to_press(player.screen.legal_arrow())
    discord.send([click])
    await shown(await acknowledged(click))
    assert not click.screen.alts and click.screen.board != player.message.history[0].screen.board

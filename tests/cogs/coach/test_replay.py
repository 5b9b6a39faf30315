from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from bot.common.errors import Refusal
from cogs._kit.custom_ids import parse
from tests.cogs.coaching import lost_game
from tests.rig.arrange import actor

# The coach's workers are processes.

POST = "Post to the channel"


async def previewed(world, moves=5):
    board = await world.command(world.ada, "2048")
    await board.move(moves)
    return board, await world.command(world.ada, "replay")


async def test_any_size_has_a_replay(world):
    board = await lost_game(world, size=3)
    replay = await board.click("Replay")
    assert Image.open(BytesIO(await replay.upload())).n_frames == board.screen.moves + 1


async def test_five_moves_take_a_few_seconds(world):
    _, replay = await previewed(world)
    frames = ImageSequence.Iterator(Image.open(BytesIO(await replay.upload())))
    assert sum(frame.info["duration"] for frame in frames) < 4000


async def test_post_sends_the_replay_that_was_previewed_whatever_happened_since(world):
    board, replay = await previewed(world)
    for _ in range(3):
        await board.press("Undo")
    for way in "URURUR":
        await board.press(board.screen.arrow(way))
    await world.env.bot.services.preferences.choose(world.ada.id, "theme", "dark")
    posted = await replay.click(POST)
    assert replay.is_private and not posted.is_private
    assert "Ada's replay" in posted.text and posted.text == replay.text
    assert await posted.upload() == await replay.upload()


async def test_a_preview_is_posted_once_even_across_a_restart(world):
    _, replay = await previewed(world)
    answers = [await replay.click(POST), await replay.click(POST)]
    await world.restart()
    answers.append(await replay.click(POST))
    assert [answer.is_private for answer in answers] == [False, True, True]
    assert "already posted" in answers[1].text
    assert not (await (await world.command(world.ada, "replay")).click(POST)).is_private


async def test_a_post_that_fails_can_be_tried_again(world):
    _, replay = await previewed(world)
    preview_id = parse(replay.screen.buttons[POST]["custom_id"]).preview_id
    replays = world.env.bot.services.coach.replays
    with pytest.raises(ConnectionError):
        async with replays.posting(actor(world.ada.id), preview_id, 10**7):
            raise ConnectionError
    for player, most_bytes, why in (
        (world.ada, 10, "too small"),
        (world.ben, 10**7, "no longer here"),
    ):
        with pytest.raises(Refusal, match=why):
            await replays.posting(actor(player.id), preview_id, most_bytes).__aenter__()
    assert not (await replay.click(POST)).is_private


async def test_only_the_latest_previews_are_kept(world):
    _, oldest = await previewed(world, moves=1)
    for _ in range(20):
        newest = await world.command(world.ada, "replay")
    assert "too old to post" in (await oldest.click(POST)).text
    assert not (await newest.click(POST)).is_private

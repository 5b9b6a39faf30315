"""What the bot edits by itself in a race, for players who have only their own install."""

import asyncio
import signal
import time

from bot.services import Services
from tests.rig.arrange import actor, move, opened
from tests.rig.player import SERVER_ID, Player
from tests.rig.process import until
from tests.rig.races import near_the_finish, race_slot


def race_id_of(card):
    return int(card.screen.buttons["Join"]["custom_id"].split(":")[-1])


async def test_a_race_in_chat_and_on_the_web_goes_on_across_a_kill(new_bot, discord, address):
    bot = await new_bot(DATABASE_URL=address).start()
    ada, ben = Player(discord, 1), Player(discord, 2)
    card = (await ada.command("race", goal="to-256")).message
    race_id = race_id_of(card)
    ben.message = (await ben.click("Join", card)).message
    async with opened(address) as database:
        web = Services(database)

        def on_the_web(player_id):
            return {"player_id": player_id, "time": int(time.time()), "guild_id": SERVER_ID}

        await web.races.join(actor(**on_the_web(3)), race_id)
        await until(lambda: "Racers: 3 of 25" in card.screen.text)
        await web.races.start(actor(**on_the_web(ada.id)), race_id)
        await until(lambda: "**Starts" in ben.screen.text)
        assert ben.screen.enabled == []
        await until(lambda: ben.screen.enabled)
        await ben.move()

        await bot.stop(signal.SIGKILL)
        await new_bot(DATABASE_URL=address).start()
        await ben.move()
        assert ben.screen.moves == 2
        for player_id in (3, ben.id, ada.id):
            slot = await web.races.enter(actor(**on_the_web(player_id)), race_id)
            assert slot == race_slot(player_id, race_id)
            await near_the_finish(database, slot)
            await move(web, slot, "L", **on_the_web(player_id))
            await until(lambda: "🥇 player3" in card.screen.text)
        await until(lambda: card.files)
        assert card.screen.enabled == ["Race again"] and "🏆" in card.screen.text
        async with asyncio.timeout(60):
            while await web.races.cards():
                await asyncio.sleep(0.1)


async def test_a_cancel_reaches_the_card_and_the_boards_past_failed_edits(bot, discord):
    ada, ben = Player(discord, 1), Player(discord, 2)
    posting = await ada.command("race")
    card = posting.message
    board = (await ben.click("Join", card)).message
    await until(lambda: "player2" in card.screen.text)
    posting.fault, tried = (429, 0), posting.requests
    await ada.press("Cancel", card)
    await until(lambda: "cancelled" in board.screen.text and posting.requests > tried)
    posting.fault = None
    await until(lambda: "cancelled" in card.screen.text)
    assert "Join" in (await ben.click("Race again", card)).screen.enabled

"""The commands that Discord lists."""

from pathlib import Path

import pytest

from tests.rig.commands import ENTRY_POINT
from tests.rig.player import SERVER_ID, Player
from tests.rig.process import until

TRANSLATED = Path(__file__).with_name("translated_commands.py")


@pytest.mark.parametrize("server", [None, SERVER_ID])
async def test_lost_commands_are_noticed_and_sent_again(new_bot, discord, server):
    async def syncs_after_a_start():
        async with new_bot(TEST_GUILD_ID=server):
            return discord.syncs

    assert [await syncs_after_a_start(), await syncs_after_a_start()] == [1, 1]
    names = discord.commands.pop(server)
    doctor = new_bot(TEST_GUILD_ID=server)
    assert await doctor.run("doctor") == 1 and "FIX  Commands" in doctor.log
    assert discord.syncs == 1
    assert await syncs_after_a_start() == 2 and discord.commands[server] == names
    assert await new_bot(TEST_GUILD_ID=server).run("doctor") == 0


async def test_a_list_that_another_copy_changed_is_mended(new_bot, bot, discord):
    await bot.stop()
    async with new_bot(DATABASE_URL="trial.db"):
        assert discord.syncs == 1
    option = discord.commands.bodies[None, "2048"]["options"][0]
    option["required"] = True
    async with new_bot():
        assert discord.syncs == 2


async def test_translations_are_sent_once_and_again_when_they_change(new_bot, discord):
    for german, syncs in (("Spielen", 1), ("Spielen", 1), ("Los", 2), (None, 3)):
        async with new_bot(program=TRANSLATED, GERMAN=german):
            sent = discord.commands.bodies[None, "2048"]["description_localizations"]
            assert (discord.syncs, sent.get("de")) == (syncs, german)


@pytest.mark.parametrize("server", [None, SERVER_ID])
async def test_the_entry_point_of_an_activity_is_kept(new_bot, discord, server):
    discord.commands.overwrite(None, [{"type": 1, "name": "old", "description": "Old"}])
    discord.commands.enable_activities()
    syncs = []
    for _ in range(2):
        async with new_bot(TEST_GUILD_ID=server) as bot:
            await until(lambda: "Ready" in bot.log)
            syncs.append(discord.syncs)
    assert syncs[0] == syncs[1]
    assert "2048" in discord.commands[server] and "old" not in discord.commands[None]
    (kept,) = (command for command in discord.commands.listed(None) if command["type"] == 4)
    assert kept.items() >= ENTRY_POINT.items()


async def test_it_is_never_ready_without_its_commands(new_bot, discord):
    discord.sync_faults.append((400, 30034))
    async with new_bot() as bot:
        await until(lambda: "commands are missing" in bot.log)
    assert "Ready" not in bot.log and "30034" in bot.log


async def test_a_sync_outlasts_trouble_at_discord(new_bot, discord):
    discord.sync_faults.extend([(503, 0)] * 2)
    async with new_bot() as bot:
        await until(lambda: "Ready" in bot.log)
    assert "2048" in discord.commands[None] and bot.log.count("keeps trying") == 1


async def test_the_command_is_listed_once_as_a_test_server_is_set_and_unset(new_bot, discord):
    for test_server in (None, SERVER_ID, None):
        async with new_bot(TEST_GUILD_ID=test_server):
            assert [where for where, names in discord.commands.items() if "2048" in names] == [
                test_server
            ]
            assert (await Player(discord).open()).screen.moves == 0


async def test_a_sync_that_failed_half_way_is_cleaned_up(new_bot, discord):
    discord.closed_servers.add(None)
    assert await new_bot(TEST_GUILD_ID=SERVER_ID).run() == 1
    assert "2048" in discord.commands[SERVER_ID]
    discord.closed_servers.clear()
    async with new_bot():
        assert discord.commands[SERVER_ID] == [] and "2048" in discord.commands[None]

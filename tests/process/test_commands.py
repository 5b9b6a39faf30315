"""The commands that Discord lists."""

import pytest

from bot.i18n.extract import template
from tests.rig.commands import ENTRY_POINT, LOCALIZATIONS
from tests.rig.player import SERVER_ID, Player
from tests.rig.process import until
from tests.rig.unpacked import unpack, write_catalogue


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


def parts_of(parts):
    for part in parts:
        yield part
        yield from parts_of([*part.get("options", ()), *part.get("choices", ())])


def shown_field(part):
    return "name" if "value" in part else "description"


async def test_the_extractor_finds_every_description_and_choice(bot, discord):
    texts = {part[shown_field(part)] for part in parts_of(discord.commands.listed(None))}
    worded = {text for text in texts if any(map(str.isalpha, text))}
    assert worded - {message.id for message in template()} == set()
    # What discord.py sends for a description that was left out.
    assert "…" not in texts


async def test_descriptions_and_choices_are_translated_and_names_are_not(
    new_bot, discord, tmp_path
):
    async def syncs_after_a_start():
        async with new_bot(**unpacked):
            return discord.syncs

    unpacked = unpack(tmp_path)
    assert await syncs_after_a_start() == 1
    texts = {
        part.get(field)
        for part in parts_of(discord.commands.listed(None))
        for field in ("name", "description")
    }
    spanish = {text: f"¡{text[:90]}!" for text in texts if text}
    write_catalogue(tmp_path, "es", spanish)
    assert [await syncs_after_a_start(), await syncs_after_a_start()] == [2, 2]
    for part in parts_of(discord.commands.listed(None)):
        field = shown_field(part)
        sent = {name: part[name] for name in LOCALIZATIONS if part[name]}
        both = dict.fromkeys(("es-ES", "es-419"), spanish[part[field]])
        assert sent == {f"{field}_localizations": both}
    assert await new_bot(**unpacked).run("doctor") == 0

    write_catalogue(tmp_path, "de", {"4×4": "4 mal 4"})
    assert await syncs_after_a_start() == 3
    german = {
        (part[name] or {}).get("de")
        for part in parts_of(discord.commands.listed(None))
        for name in LOCALIZATIONS
    }
    assert german == {None, "4 mal 4"}


async def test_a_translation_that_is_too_long_is_refused(new_bot, discord, tmp_path):
    unpacked = unpack(tmp_path)
    write_catalogue(tmp_path, "de", {"4×4": "x" * 101})
    async with new_bot(**unpacked) as bot:
        await until(lambda: "commands are missing" in bot.log)
    assert "1 to 100 characters" in str(discord.past_limits.pop())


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

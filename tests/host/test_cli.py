import subprocess
import sys

import pytest

from bot.cli import main


def test_a_worker_imports_the_command_without_discord():
    """A spawned process imports its parent's script, and all that counts towards its memory."""
    program = "import sys, bot.cli, bot.jobs.worker; print(*sys.modules)"
    imported = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "bot.cli" in imported and not imported & {"discord", "aiohttp"}


@pytest.mark.parametrize(
    "text", ["#general", "12", "https://discord.com/channels/123456789012345678"]
)
def test_a_channel_that_is_no_id_is_refused_with_where_to_get_one(text, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["2048-bot", "doctor", "--channel", text])
    with pytest.raises(SystemExit):
        main()
    assert "Copy Channel ID" in capsys.readouterr().err

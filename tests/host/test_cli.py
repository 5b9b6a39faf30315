import subprocess
import sys


def test_a_worker_imports_the_command_without_discord():
    """A spawned process imports its parent's script, and all that counts towards its memory."""
    program = "import sys, bot.cli, bot.jobs.worker; print(*sys.modules)"
    imported = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "bot.cli" in imported and not imported & {"discord", "aiohttp"}

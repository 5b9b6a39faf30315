"""Run a Python program with discord.py pointed at the loopback Discord.

python launch.py PORT PROGRAM [ARGUMENT...], where PROGRAM is a script's path or a module's name.
"""

import gc
import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    # As bot/cli.py does, where it is the first to import these.
    gc.disable()
    import discord.gateway
    import discord.http
    import yarl

    gc.freeze()
    gc.enable()
    _, port, *sys.argv = sys.argv
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    if Path(sys.argv[0]).is_absolute():
        runpy.run_path(sys.argv[0], run_name="__main__")
    else:
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)

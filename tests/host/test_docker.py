"""The recipe's settings for the web board, as the bot reads them. No container is run."""

import re
from pathlib import Path

from bot.web.settings import web_settings

HOSTING = Path(__file__).parents[2] / "docs/hosting.md"


def test_the_docker_recipe_listens_where_it_publishes():
    (command,) = re.findall(r"docker run [^`]*WEB_PORT[^`]*", HOSTING.read_text())
    values = dict(re.findall(r"-e (\w+)=(\S+)", command), PUBLIC_URL="https://2048.example.com")
    web = web_settings(values, int(values["WEB_PORT"]))
    assert web.host == "0.0.0.0" and not web.warnings()
    # To this machine alone, as the bot speaks plain HTTP.
    assert f"-p 127.0.0.1:{web.port}:{web.port} " in command

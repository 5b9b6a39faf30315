"""The loopback Discord refuses the commands that Discord would."""

import pytest

from tests.rig.commands import check_commands
from tests.rig.limits import PastLimit


def part(name="play", kind=1, **fields):
    return {"type": kind, "name": name, "description": "Play", **fields}


def with_choices(options, choices, **fields):
    listed = [{"name": "a", "value": number, **fields} for number in range(choices)]
    return part(options=[part(f"o{number}", 4, choices=listed) for number in range(options)])


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        (part("Play"), "lower-case"),
        (part(name_localizations={"de": "zwei worte"}), "lower-case"),
        (part(description=""), "1 to 100"),
        (part(description_localizations={"ja": "遊" * 101}), "1 to 100"),
        (part(description_localizations={"es": "Jugar"}), "unknown locale"),
        (part(options=[part("a", 3), part("b", 3, required=True)]), "come first"),
        (part(options=[part("a", 3), part("a", 3)]), "twice"),
        (part(options=[part("a", 1), part("b", 3)]), "subcommands beside"),
        (with_choices(1, 26), "more than 25"),
        (with_choices(4, 25, name_localizations={"de": "x" * 100}), "8,000"),
    ],
)
def test_a_command_past_a_limit_is_refused(command, rule):
    with pytest.raises(PastLimit, match=rule):
        check_commands([command])


def test_only_the_longest_translation_counts():
    check_commands([with_choices(3, 25, name_localizations=dict.fromkeys(("de", "fr"), "x" * 100))])

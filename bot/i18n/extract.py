"""Bringing the catalogues up to date with the source.

`python -m bot.i18n.extract` updates each of them. Given a code, such as `sv-SE`, it starts one.
"""

import ast
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

_PROJECT = "discord-2048-bot"
_ROOT = Path(__file__).parents[2]
# The functions that mark wording, and how many of their first arguments are literals.
_KEYWORDS = {"say": 1, "N_": 1, "say_count": 2, "N_count": 2, "say_as": 2}
_NOTE = "# Translators:"


def marked(tree: ast.AST) -> Iterator[tuple[str | None, list[ast.Constant]]]:
    """Each marked sentence, or singular and plural, with its sense if it is given one."""
    # Not Babel's extractor, which before Python 3.12 misses a call inside an f-string.
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            sentences = call.args[: _KEYWORDS.get(call.func.id, 0)]
            literals = [each for each in sentences if isinstance(each, ast.Constant)]
            if literals and literals == sentences:
                sense = str(literals.pop(0).value) if call.func.id == "say_as" else None
                yield sense, literals


def _note(lines: list[str], line: int) -> list[str]:
    """The comment for translators above a line, or above the call that opens just before it."""
    above = [text.strip() for text in lines[: line - 1]]
    if above and above[-1].endswith("("):
        above.pop()
    comment: list[str] = []
    while above and above[-1].startswith("#"):
        comment.insert(0, above.pop())
        if comment[0].startswith(_NOTE):
            return [text.removeprefix("#").strip() for text in comment]
    return []


def template(root: Path = _ROOT) -> Catalog:
    """Every sentence that a player can be shown."""
    catalogue = Catalog(project=_PROJECT)
    for path in sorted([*root.glob("bot/**/*.py"), *root.glob("cogs/**/*.py")]):
        source = path.read_text(encoding="utf-8")
        for sense, literals in sorted(marked(ast.parse(source)), key=lambda x: x[1][0].lineno):
            forms = tuple(str(literal.value) for literal in literals)
            line = literals[0].lineno
            catalogue.add(
                forms if len(forms) > 1 else forms[0],
                locations=[(path.relative_to(root).as_posix(), line)],
                auto_comments=_note(source.splitlines(), line),
                context=sense,
            )
    return catalogue


def _new_catalogue(code: str) -> Catalog:
    # Babel would fill these with placeholders.
    return Catalog(
        code.replace("-", "_"),
        header_comment="# Translated by (your name).",
        project=_PROJECT,
        version="1",
        msgid_bugs_address="none",
        last_translator="see above",
        language_team="none",
        revision_date=datetime.now(UTC),
        fuzzy=False,
    )


def update(new_codes: list[str], root: Path = _ROOT) -> None:
    """Translations are kept. One whose English has changed is marked fuzzy, and goes unused."""
    folder, sentences = root / "bot" / "i18n" / "locales", template(root)
    for code in {*new_codes, *(path.stem for path in folder.glob("*.po"))}:
        path = folder / f"{code}.po"
        if path.exists():
            with path.open("rb") as file:
                catalogue = read_po(file)
        else:
            catalogue = _new_catalogue(code)
        catalogue.update(sentences, update_creation_date=False)
        with path.open("wb") as output:
            write_po(output, catalogue, width=100, include_lineno=False, ignore_obsolete=True)


if __name__ == "__main__":
    update(sys.argv[1:])

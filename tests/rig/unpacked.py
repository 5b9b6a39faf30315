"""The project's files as a panel unpacks them, with catalogues that a test writes."""

import shutil
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

CHECKOUT = Path(__file__).parents[2]


def unpack(folder):
    """Returns the settings that run the bot from there."""
    ignored = shutil.ignore_patterns("__pycache__", "*.po")
    for package in ("bot", "cogs", "migrations"):
        shutil.copytree(CHECKOUT / package, folder / package, ignore=ignored, dirs_exist_ok=True)
    for file in ("main.py", "requirements.txt"):
        shutil.copy(CHECKOUT / file, folder)
    # `python main.py` puts the file's folder on the path. The launcher does not.
    return {"program": folder / "main.py", "PYTHONPATH": folder}


def write_catalogue(folder, code, translations):
    catalogue = Catalog(code, fuzzy=False)
    for english, translated in translations.items():
        catalogue.add(english, translated)
    with (folder / "bot" / "i18n" / "locales" / f"{code}.po").open("wb") as file:
        write_po(file, catalogue)

"""The Discord side: an extension for each feature. What they share begins with an underscore."""

from pkgutil import iter_modules

EXTENSIONS = tuple(f"cogs.{each.name}" for each in iter_modules(__path__) if each.name[0] != "_")

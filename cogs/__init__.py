"""The Discord side: one thin extension a feature. Extensions never import one another."""

from pkgutil import iter_modules

EXTENSIONS = tuple(f"cogs.{module.name}" for module in iter_modules(__path__) if not module.ispkg)

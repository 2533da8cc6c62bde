"""The slash commands. Every cog in this folder is loaded."""

from importlib import import_module
from pkgutil import iter_modules

from discord.ext.commands import Cog


def all_cogs() -> list[Cog]:
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    return [
        each()
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, Cog) and each.__module__ == module.__name__
    ]

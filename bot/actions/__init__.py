"""What every game shares. Each module here lists what it answers in `VERBS`."""

from importlib import import_module
from pkgutil import iter_modules

from bot.play.game import Verb


def shared_verbs() -> list[Verb]:
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return [verb for module in modules for verb in getattr(module, "VERBS", ())]

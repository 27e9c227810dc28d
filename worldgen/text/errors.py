"""An error's advice in the terms of the command line and of the page."""

from typing import NamedTuple

from worldgen.base.errors import InputError, Remedy
from worldgen.saves.locate import WHAT_TO_GIVE

WHAT_TO_DROP = "drop a world's folder, its .fwl and .db files together, or a .zip or .tar.gz with it"


class _Advice(NamedTuple):
    command: str
    page: str = ""


_ADVICE: dict[Remedy, _Advice] = {
    "force": _Advice("give another name, or --force to replace it"),
    "resume": _Advice("add --resume to go on with it, or choose another name"),
    "defeat_boss": _Advice("see --defeated", "tick that under World, Defeated"),
    "ignore_save": _Advice("--ignore-save gives what follows from the seed alone"),
    "ignore_mod": _Advice("--ignore-save gives its seed's land without the mod"),
    "give_explored": _Advice(
        "use --character FILE.fch, a radius such as --fog 1000, or --fog zones for all that is generated",
        "drop a character's .fch file",
    ),
    "give_world": _Advice(f"{WHAT_TO_GIVE} (see: worldgen worlds)"),
    "give_played_world": _Advice("name one with --world NAME", "open one under World"),
    "give_seed": _Advice(
        "use --seed TEXT (as typed in the game), --seed-int N or --world NAME",
        "give either seed (the text) or seed_int",
    ),
    "list_worlds": _Advice("give the path of its folder or backup, or see: worldgen worlds"),
    "give_conditions": _Advice('for example --want "Fortress Mountain within 2500", or see --presets'),
    "use_find": _Advice("try `worldgen find`", "try the search box on the map"),
    "use_hunt": _Advice("try `worldgen hunt` or `worldgen find`", "try the search box on the map"),
    "use_search": _Advice("try `worldgen search`", "try a condition under Seeds"),
}


def error_for_command(error: InputError) -> str:
    return "; ".join(filter(None, [error.cause, _ADVICE[error.remedy].command])) if error.remedy else str(error)


def error_for_page(error: InputError) -> str:
    return "; ".join(filter(None, [error.cause, _ADVICE[error.remedy].page])) if error.remedy else str(error)

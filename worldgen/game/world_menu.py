"""The game's menu of world modifiers: its sliders, checkboxes and presets, and the keys that each stands for.

Source: the data of the menu in game 1.0.20, as read by runeberry/ValheimServerGUI. The tables of ValheimBakaLoader and
kirilloid/valheim agree with it. Names are those that a server's options take.
"""

from collections.abc import Iterable
from typing import NamedTuple

from worldgen.base.errors import InputError
from worldgen.base.names import normalised, short_repr

NORMAL = "default"  # A slider's setting that has no keys, and the preset that has none.
FIRE = "fire"

# Each slider's settings, in the menu's order.
SLIDERS: dict[str, dict[str, tuple[str, ...]]] = {
    "combat": {
        "veryeasy": ("playerdamage 125", "enemydamage 50", "enemyspeedsize 90"),
        "easy": ("playerdamage 110", "enemydamage 75", "enemyspeedsize 95"),
        NORMAL: (),
        "hard": ("playerdamage 85", "enemydamage 150", "enemyspeedsize 110", "enemyleveluprate 120"),
        "veryhard": ("playerdamage 70", "enemydamage 200", "enemyspeedsize 120", "enemyleveluprate 140"),
    },
    "deathpenalty": {
        "casual": ("deathkeepequip", "skillreductionrate 15"),
        "veryeasy": ("skillreductionrate 15",),
        "easy": ("skillreductionrate 50",),
        NORMAL: (),
        "hard": ("deathdeleteunequipped", "skillreductionrate 150"),
        "hardcore": ("deathdeleteitems", "deathskillsreset"),
    },
    "resources": {
        "muchless": ("resourcerate 50",),
        "less": ("resourcerate 75",),
        NORMAL: (),
        "more": ("resourcerate 150",),
        "muchmore": ("resourcerate 200",),
        "most": ("resourcerate 300",),
    },
    "raids": {
        "none": ("eventrate 0",),
        "muchless": ("eventrate 200",),
        "less": ("eventrate 150",),
        NORMAL: (),
        "more": ("eventrate 60",),
        "muchmore": ("eventrate 30",),
    },
    "portals": {"casual": ("teleportall",), NORMAL: (), "hard": ("nobossportals",), "veryhard": ("noportals",)},
}
CHECKBOXES = {
    "nobuildcost": "No build cost",
    "playerevents": "Player based raids",
    "passivemobs": "Passive enemies",
    "nomap": "No map",
    FIRE: "Fire hazards",
}
_TITLES = {
    NORMAL: "Normal",
    "deathpenalty": "Death penalty",
    "veryeasy": "Very easy",
    "veryhard": "Very hard",
    "muchless": "Much less",
    "muchmore": "Much more",
}


class MenuChoice(NamedTuple):
    """The sliders that are not at Normal, and the checkboxes that are ticked."""

    sliders: dict[str, str]
    checkboxes: tuple[str, ...] = ()

    def world_keys(self) -> tuple[str, ...]:
        of_sliders = (key for slider, settings in SLIDERS.items() for key in settings[self.sliders.get(slider, NORMAL)])
        return (*of_sliders, *(key for key in CHECKBOXES if key in self.checkboxes))


PRESETS = {
    NORMAL: MenuChoice({}),
    "casual": MenuChoice(
        {"combat": "veryeasy", "deathpenalty": "casual", "resources": "more", "raids": "none", "portals": "casual"},
        ("playerevents", "passivemobs"),
    ),
    "easy": MenuChoice({"combat": "easy", "raids": "less"}),
    "hard": MenuChoice({"combat": "hard", "raids": "more"}),
    "hardcore": MenuChoice(
        {"combat": "veryhard", "deathpenalty": "hardcore", "raids": "more", "portals": "hard"}, ("nomap",)
    ),
    "immersive": MenuChoice({"portals": "veryhard"}, ("nomap", FIRE)),
    "hammer": MenuChoice({"raids": "none"}, ("nobuildcost", "passivemobs")),
}
MENU_KEYS = {*CHECKBOXES, *(key for settings in SLIDERS.values() for keys in settings.values() for key in keys)}


def title_of(name: str) -> str:
    """Return what the menu calls a slider, a setting, a checkbox or a preset."""
    return CHECKBOXES.get(name) or _TITLES.get(name) or name.capitalize()


def resolve_menu_name(typed: object, names: Iterable[str], what: str) -> str:
    """Return the name that a user means, by it or by its title. A refusal lists all the choices."""
    names = list(names)
    spellings = {normalised(spelling): name for name in names for spelling in (name, title_of(name))}
    if not isinstance(typed, str) or normalised(typed) not in spellings:
        choices = ", ".join("normal" if name == NORMAL else name for name in names)
        raise InputError(f"unknown {what} {short_repr(typed)}; choose from {choices}")
    return spellings[normalised(typed)]


def checked_setting(typed_slider: object, typed_setting: object) -> tuple[str, str]:
    slider = resolve_menu_name(typed_slider, SLIDERS, "slider")
    return slider, resolve_menu_name(typed_setting, SLIDERS[slider], f"{slider} setting")

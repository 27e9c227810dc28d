"""The keys by which a world's file holds its modifiers. A key is a word, or a word and a value.

Source: the data of the menu in game 1.0.20, as read by runeberry/ValheimServerGUI. The tables of ValheimBakaLoader and
kirilloid/valheim agree with it.
"""

import contextlib
from collections.abc import Iterable

from worldgen.base.names import short_repr
from worldgen.game.modifiers import COMBAT, MAX_STAR_RATE_PCT, MAX_WORLD_LEVEL, SpawnSettings

_STAR_RATE, _WORLD_LEVEL, _FIRE, _PRESET = "enemyleveluprate", "worldlevel", "fire", "preset"
_HIGHEST = {_STAR_RATE: MAX_STAR_RATE_PCT, _WORLD_LEVEL: MAX_WORLD_LEVEL}

# The keys of each setting of the menu's sliders. Normal, which the game calls `default`, has none.
_SLIDERS: dict[str, dict[str, tuple[str, ...]]] = {
    "combat": {
        "veryeasy": ("playerdamage 125", "enemydamage 50", "enemyspeedsize 90"),
        "easy": ("playerdamage 110", "enemydamage 75", "enemyspeedsize 95"),
        "hard": ("playerdamage 85", "enemydamage 150", "enemyspeedsize 110", "enemyleveluprate 120"),
        "veryhard": ("playerdamage 70", "enemydamage 200", "enemyspeedsize 120", "enemyleveluprate 140"),
    },
    "deathpenalty": {
        "casual": ("deathkeepequip", "skillreductionrate 15"),
        "veryeasy": ("skillreductionrate 15",),
        "easy": ("skillreductionrate 50",),
        "hard": ("deathdeleteunequipped", "skillreductionrate 150"),
        "hardcore": ("deathdeleteitems", "deathskillsreset"),
    },
    "resources": {
        "muchless": ("resourcerate 50",),
        "less": ("resourcerate 75",),
        "more": ("resourcerate 150",),
        "muchmore": ("resourcerate 200",),
        "most": ("resourcerate 300",),
    },
    "raids": {
        "none": ("eventrate 0",),
        "muchless": ("eventrate 200",),
        "less": ("eventrate 150",),
        "more": ("eventrate 60",),
        "muchmore": ("eventrate 30",),
    },
    "portals": {"casual": ("teleportall",), "hard": ("nobossportals",), "veryhard": ("noportals",)},
}
_CHECKBOXES = ("nobuildcost", "playerevents", "passivemobs", "nomap", _FIRE)
# A preset's sliders, spelt as in the preset key, and its checkboxes.
_PRESETS = {
    "easy": "combat_easy:raids_less",
    "hard": "combat_hard:raids_more",
    "hardcore": "combat_veryhard:deathpenalty_hardcore:raids_more:portals_hard:nomap",
    "casual": "combat_veryeasy:deathpenalty_casual:resources_more:raids_none:portals_casual:passivemobs:playerevents",
    "hammer": "raids_none:nobuildcost:passivemobs",
    "immersive": "portals_veryhard:nomap:fire",
}
_MENU_KEYS = {*_CHECKBOXES, *(key for settings in _SLIDERS.values() for keys in settings.values() for key in keys)}


def _word(key: str) -> str:
    return key.strip().partition(" ")[0].lower()


def _value(key: str) -> str:
    return key.strip().partition(" ")[2].strip()


def _tidy(key: str) -> str:
    return " ".join(key.lower().split())


def _in_force(keys: Iterable[str]) -> dict[str, str]:
    """Return each key by its word. The game applies what the preset key names, so those keys are filled in."""
    by_word = {_word(key): key for key in keys}
    preset = _value(by_word.get(_PRESET, "")).lower()
    for part in _PRESETS.get(preset, preset).split(":"):
        slider, _, setting = part.partition("_")
        for key in (part,) if part in _CHECKBOXES else _SLIDERS.get(slider, {}).get(setting, ()):
            by_word.setdefault(_word(key), key)
    return by_word


def _setting(slider: str, keys: Iterable[str]) -> str:
    """Return the setting with the most keys that are all present. One setting's keys can contain another's."""
    present, settings = set(map(_tidy, keys)), _SLIDERS[slider]
    whole = [name for name, needed in settings.items() if present.issuperset(needed)]
    return max(whole, key=lambda name: len(settings[name]), default="default")


def _number(by_word: dict[str, str], word: str) -> float | None:
    with contextlib.suppress(ValueError):
        value = float(_value(by_word.get(word, "")).replace(",", "."))
        return value if 0 <= value <= _HIGHEST[word] else None
    return None


def spawn_settings(keys: Iterable[str]) -> SpawnSettings:
    """Return the combat setting and the world level of a world with these keys."""
    by_word = _in_force(keys)
    rate = _number(by_word, _STAR_RATE)
    rate = COMBAT["normal"] if rate is None else rate
    slider = _setting("combat", by_word.values())
    candidates = [name for name in COMBAT if name.replace(" ", "") == slider] + ["normal", "hard", "very hard"]
    combat = next((name for name in candidates if COMBAT[name] == rate), rate)
    return SpawnSettings(combat, int(_number(by_word, _WORLD_LEVEL) or 0))


def has_fire_hazards(keys: Iterable[str]) -> bool:
    """Return whether embers spread fire outside the Ashlands in a world with these keys."""
    return _FIRE in _in_force(keys)


def unusable_key_warnings(keys: Iterable[str]) -> list[str]:
    """Return a warning for each key that changes stars but has no usable number."""
    by_word = _in_force(keys)
    return [
        f"the modifier {word} has the unusable value {short_repr(_value(by_word[word]))} and is ignored"
        for word in _HIGHEST
        if word in by_word and _number(by_word, word) is None
    ]


def achievements_warning(keys: Iterable[str]) -> str | None:
    """Return a warning if the game counts a world as cheated, as it does for any key that its menu cannot write."""
    blocking = [short_repr(key) for key in keys if _tidy(key) not in _MENU_KEYS and not _word(key).startswith(_PRESET)]
    if not blocking:
        return None
    return f"nobody will earn achievements in this world, because the game counts {', '.join(blocking)} as a cheat"


def with_modifiers(
    keys: Iterable[str], *, combat: str | None, world_level: int | None, fire_hazards: bool | None
) -> tuple[str, ...]:
    """Return a world's keys with some modifiers set, as the game's menu would write them."""
    keys = tuple(keys)
    settings = SpawnSettings("normal" if combat is None else combat, world_level or 0)
    dropped: set[str] = set()
    added: list[str] = []
    if combat is not None:
        dropped |= {_word(key) for setting in _SLIDERS["combat"].values() for key in setting}
        if isinstance(settings.combat, str):
            added += _SLIDERS["combat"].get(settings.combat.replace(" ", ""), ())
        elif settings.combat != COMBAT["normal"]:
            added.append(f"{_STAR_RATE} {settings.combat:g}")
    if world_level is not None:
        dropped.add(_WORLD_LEVEL)
        added += [f"{_WORLD_LEVEL} {settings.world_level}"] if world_level else []
    if fire_hazards is not None:
        dropped.add(_FIRE)
        added += [_FIRE] if fire_hazards else []
    if not dropped:
        return keys
    # The old preset key would bring the old settings back, so a new one takes its place.
    changed = [*added, *(key for word, key in _in_force(keys).items() if word not in (*dropped, _PRESET))]
    sliders = {slider: _setting(slider, changed) for slider in _SLIDERS}
    if set(sliders.values()) != {"default"}:
        changed.append(f"{_PRESET} " + ":".join(f"{slider}_{setting}" for slider, setting in sliders.items()))
    return tuple(changed)

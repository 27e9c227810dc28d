"""Changing a world's modifiers, so that its keys are those that the game's menu would write."""

import difflib
import re
from collections.abc import Iterable, Mapping

from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_WORLD_KEYS
from worldgen.base.names import name_tuple, normalised, short_repr
from worldgen.game.modifier_keys import PRESET, STAR_RATE, WORLD_LEVEL, choice_of, in_force, tidy, word_of
from worldgen.game.modifiers import COMBAT, SpawnSettings
from worldgen.game.world_menu import (
    CHECKBOXES,
    FIRE,
    MENU_KEYS,
    NORMAL,
    PRESETS,
    SLIDERS,
    checked_setting,
    resolve_menu_name,
    title_of,
)

_KEY = re.compile(r"[a-z][a-z0-9_]{0,59}( [a-z0-9_.-]{1,20})?")
_TAKES_NUMBER = {word_of(key): " " in key for key in MENU_KEYS} | {WORLD_LEVEL: True}


def _checked_key(typed: str) -> str:
    """The game has more keys than its menu, and mods add others. So only what looks like a mistake is refused."""
    by_title = {normalised(spelling): key for key in CHECKBOXES for spelling in (key, title_of(key))}
    key = by_title.get(normalised(typed)) or tidy(typed)
    word, _, value = key.partition(" ")
    if word in (PRESET, *SLIDERS, *PRESETS):
        raise InputError(f"{short_repr(typed)} is no key; give it as a {'modifier' if word in SLIDERS else 'preset'}")
    is_near = any(word in it for it in by_title) or difflib.get_close_matches(word[:60], _TAKES_NUMBER, cutoff=0.85)
    if (is_near and word not in _TAKES_NUMBER) or not _KEY.fullmatch(key):
        raise InputError(f"unknown key {short_repr(typed)}; choose from {', '.join(CHECKBOXES)}")
    if word in _TAKES_NUMBER and not re.fullmatch(r"\d+(\.\d+)?" if _TAKES_NUMBER[word] else "", value):
        form = f"a number, as in '{word} 2'" if _TAKES_NUMBER[word] else "no value"
        raise InputError(f"the key {word} takes {form}")
    return key


def _checked_sliders(modifiers: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(modifiers, Mapping):
        raise InputError(f"modifiers are given by slider, as in {{'raids': 'none'}}, not as {short_repr(modifiers)}")
    return dict(checked_setting(*pair) for pair in modifiers.items())


def _in_menu_order(keys: list[str], preset: str | None) -> tuple[str, ...]:
    """The game applies what the preset key names when it loads the world, so that key is always written afresh."""
    choice = choice_of(keys)
    of_menu = choice.world_keys()
    others = (key for key in keys if tidy(key) not in of_menu)
    ordered = *choice._replace(checkboxes=()).world_keys(), *others, *choice.checkboxes
    if preset not in (None, NORMAL) and of_menu == ordered == PRESETS[preset or NORMAL].world_keys():
        return (*ordered, f"{PRESET} {preset}")
    parts = (f"{slider}_{choice.sliders.get(slider, NORMAL)}" for slider in SLIDERS)
    return (*ordered, f"{PRESET} {':'.join(parts)}") if choice.sliders else ordered


def with_modifiers(
    keys: Iterable[str],
    *,
    preset: str | None = None,
    modifiers: Mapping[str, str] | None = None,
    set_keys: Iterable[str] | str = (),
    combat: str | float | None = None,
    world_level: int | None = None,
    fire_hazards: bool | None = None,
) -> tuple[str, ...]:
    """Return a world's keys after some changes. As on a server, a preset comes first and replaces all keys."""
    keys, sliders, typed_keys = tuple(keys), _checked_sliders(modifiers or {}), name_tuple(set_keys, "key")
    if len(typed_keys) > MAX_WORLD_KEYS:
        raise InputError(f"give at most {MAX_WORLD_KEYS} keys")
    preset = None if preset is None else resolve_menu_name(preset, PRESETS, "preset")
    settings = SpawnSettings("normal" if combat is None else combat, world_level or 0)
    changes: dict[str, str | None] = {word_of(key): key for key in map(_checked_key, typed_keys)}  # None removes one.

    def agree(what: str, given: object, other: object) -> None:
        if given != other:
            raise InputError(f"{what} is given twice, with different settings")

    if combat is not None:
        is_named = isinstance(settings.combat, str)
        setting = resolve_menu_name(settings.combat, SLIDERS["combat"], "combat setting") if is_named else NORMAL
        agree("combat", sliders.setdefault("combat", setting), setting)
        if not is_named and settings.combat != COMBAT["normal"]:
            changes[STAR_RATE] = f"{STAR_RATE} {settings.combat:g}"
    if world_level is not None:
        key = f"{WORLD_LEVEL} {settings.world_level}" if world_level else None
        agree("the world level", changes.setdefault(WORLD_LEVEL, key), key)
    if fire_hazards is not None:
        agree("fire", changes.setdefault(FIRE, FIRE if fire_hazards else None), FIRE if fire_hazards else None)
    if not (changes or sliders or preset):
        return keys

    by_word: dict[str, str | None] = {**in_force(PRESETS[preset].world_keys() if preset else keys), PRESET: None}
    for slider, setting in sliders.items():
        by_word |= {word_of(key): None for of_setting in SLIDERS[slider].values() for key in of_setting}
        by_word |= {word_of(key): key for key in SLIDERS[slider][setting]}
    return _in_menu_order(list(filter(None, (by_word | changes).values())), preset)

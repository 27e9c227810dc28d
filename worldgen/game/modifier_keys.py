"""Reading the keys by which a world's file holds its modifiers. A key is a word, or a word and a value."""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from worldgen.base.names import short_repr
from worldgen.game.modifiers import COMBAT, MAX_STAR_RATE_PCT, MAX_WORLD_LEVEL, SpawnSettings
from worldgen.game.world_menu import CHECKBOXES, FIRE, MENU_KEYS, NORMAL, PRESETS, SLIDERS, MenuChoice, title_of

STAR_RATE, WORLD_LEVEL, PRESET = "enemyleveluprate", "worldlevel", "preset"
_HIGHEST = {STAR_RATE: MAX_STAR_RATE_PCT, WORLD_LEVEL: MAX_WORLD_LEVEL}


@dataclass(frozen=True)
class Modifiers:
    """A world's modifiers by the names of the game's menu."""

    preset: str  # Such as `Hard`; `Hard+` if more is set; or `Custom`.
    sliders: dict[str, str]  # The setting of each of the five sliders.
    checkboxes: tuple[str, ...]  # The boxes that are ticked.
    other_keys: tuple[str, ...]  # The keys that are part of no whole setting.
    blocking_keys: tuple[str, ...]  # The keys that block achievements.


def word_of(key: str) -> str:
    return key.strip().partition(" ")[0].lower()


def _value(key: str) -> str:
    return key.strip().partition(" ")[2].strip()


def tidy(key: str) -> str:
    return " ".join(key.lower().split())


def in_force(keys: Iterable[str]) -> dict[str, str]:
    """Return each key by its word. The game applies what the preset key names, so those keys are filled in."""
    by_word = {word_of(key): key for key in keys}
    preset = _value(by_word.get(PRESET, "")).lower()
    parts = dict(part.partition("_")[::2] for part in preset.split(":"))
    sliders = {slider: setting for slider, setting in parts.items() if setting in SLIDERS.get(slider, ())}
    for key in PRESETS.get(preset, MenuChoice(sliders)).world_keys():
        by_word.setdefault(word_of(key), key)
    return by_word


def choice_of(keys: Iterable[str]) -> MenuChoice:
    """Return for each slider the setting with the most keys that are all present. One's keys can contain another's."""
    present, sliders = set(map(tidy, keys)), {}
    for slider, settings in SLIDERS.items():
        _, sliders[slider] = max((len(needed), name) for name, needed in settings.items() if present.issuperset(needed))
    moved = {slider: setting for slider, setting in sliders.items() if setting != NORMAL}
    return MenuChoice(moved, tuple(key for key in CHECKBOXES if key in present))


def _number(by_word: dict[str, str], word: str) -> float | None:
    with contextlib.suppress(ValueError):
        value = float(_value(by_word.get(word, "")).replace(",", "."))
        return value if 0 <= value <= _HIGHEST[word] else None
    return None


def spawn_settings(keys: Iterable[str]) -> SpawnSettings:
    """Return the combat setting and the world level of a world with these keys."""
    by_word = in_force(keys)
    rate = _number(by_word, STAR_RATE)
    rate = COMBAT["normal"] if rate is None else rate
    slider = choice_of(by_word.values()).sliders.get("combat")
    candidates = [name for name in COMBAT if name.replace(" ", "") == slider] + ["normal", "hard", "very hard"]
    combat = next((name for name in candidates if COMBAT[name] == rate), rate)
    return SpawnSettings(combat, int(_number(by_word, WORLD_LEVEL) or 0))


def has_fire_hazards(keys: Iterable[str]) -> bool:
    """Return whether embers spread fire outside the Ashlands in a world with these keys."""
    return FIRE in in_force(keys)


class PortalRules(NamedTuple):
    are_closed: bool  # To all.
    bosses_close_them: bool
    take_all_items: bool


def portal_rules(keys: Iterable[str]) -> PortalRules:
    by_word = in_force(keys)
    return PortalRules(*(word in by_word for word in ("noportals", "nobossportals", "teleportall")))


def is_boss_active(progress_keys: Iterable[str]) -> bool:
    """Return whether a boss has been summoned and still lives, by the count that a save keeps."""
    return any(word_of(key) == "activebosses" and _value(key).strip("0.,") for key in progress_keys)


def unusable_key_warnings(keys: Iterable[str]) -> list[str]:
    """Return a warning for each key that changes stars but has no usable number."""
    by_word = in_force(keys)
    return [
        f"the modifier {word} has the unusable value {short_repr(_value(by_word[word]))} and is ignored"
        for word in _HIGHEST
        if word in by_word and _number(by_word, word) is None
    ]


def _blocking(keys: Iterable[str]) -> tuple[str, ...]:
    """The game counts a world as cheated while it has any key that its menu cannot write."""
    return tuple(key for key in keys if tidy(key) not in MENU_KEYS and not word_of(key).startswith(PRESET))


def achievements_warning(keys: Iterable[str]) -> str | None:
    if not (blocking := ", ".join(map(short_repr, _blocking(keys)))):
        return None
    return f"nobody will earn achievements in this world, because the game counts {blocking} as a cheat"


def modifiers_of(keys: Iterable[str]) -> Modifiers:
    """Return what the menu shows. It names a world after the preset with the most keys that are all present."""
    keys = tuple(keys)
    present = [tidy(key) for word, key in in_force(keys).items() if word != PRESET]
    choice = choice_of(present)
    count, preset = max(
        (len(it.world_keys()), name) for name, it in PRESETS.items() if {*it.world_keys()} <= {*present}
    )
    return Modifiers(
        preset=title_of(preset) if count == len(present) else f"{title_of(preset)}+" if count else "Custom",
        sliders={title_of(slider): title_of(choice.sliders.get(slider, NORMAL)) for slider in SLIDERS},
        checkboxes=tuple(map(title_of, choice.checkboxes)),
        other_keys=tuple(key for key in present if key not in choice.world_keys()),
        blocking_keys=_blocking(keys),
    )

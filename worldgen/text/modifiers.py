"""A world's modifiers in the words of the game's menu."""

from worldgen.base.names import short_repr
from worldgen.game.modifier_keys import Modifiers
from worldgen.game.world_menu import NORMAL, title_of

_MOST_KEYS = 8


def _some(keys: tuple[str, ...]) -> list[str]:
    return [*map(short_repr, keys[:_MOST_KEYS]), *[f"{len(keys) - _MOST_KEYS:,} more"] * (len(keys) > _MOST_KEYS)]


def modifiers_text(modifiers: Modifiers) -> str:
    """Return the preset, all that is not Normal, and what blocks achievements."""
    moved = [f"{slider}: {setting}" for slider, setting in modifiers.sliders.items() if setting != title_of(NORMAL)]
    details = ", ".join([*moved, *modifiers.checkboxes, *_some(modifiers.other_keys)])
    blocking = ", ".join(_some(modifiers.blocking_keys))
    return (
        modifiers.preset
        + f" ({details})" * bool(details)
        + f". Achievements are blocked by {blocking}" * bool(blocking)
    )

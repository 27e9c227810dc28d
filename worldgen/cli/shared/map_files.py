"""The names of files that show a world. A name travels with its file, so it gives no more away than the file does."""

import itertools
from pathlib import Path

from worldgen.cli.shared.options import checked_output, expert_option
from worldgen.context.context import Context

show_seed_option = expert_option("--show-seed", "Show the seed, which a map with fog otherwise leaves out.")


def file_stem(context: Context, *, show_seed: bool = False) -> str:
    """Return what tells a world's file from others. Under fog it has the seed only if that is to be shown."""
    fog = context.fog_choice
    if fog is None:
        return context.file_stem
    day = f"_day{context.save.day}" if context.save else ""
    clear = fog + day if isinstance(fog, str) else f"fog{fog:g}"
    return f"{context.file_stem}_{clear}" if show_seed else clear


def unused(path: Path) -> Path:
    """Return a path, with a number if something is there already."""
    numbered = (path.with_stem(f"{path.stem}_{number}") for number in itertools.count(2))
    return next(free for free in itertools.chain([path], numbered) if not (free.exists() or free.is_symlink()))


def map_path(context: Context, target: str | None, default_name: str, *, show_seed: bool = False) -> Path:
    """Return where a file goes. A default name without the seed gets a number, so as not to replace another world's."""
    path = checked_output(target, default_name)
    is_named = target is not None and path == Path(target)
    return path if context.fog_choice is None or show_seed or is_named else unused(path)

"""Requests about a seed's text and about world files. None generates a world."""

from typing import ClassVar

from msgspec import field

from worldgen.questions.requests import RequestWithoutWorld


class SeedRequest(RequestWithoutWorld):
    """A seed's text and its integer."""

    question: ClassVar[str] = "seed"
    needs_seed: ClassVar[bool] = True
    is_served: ClassVar[bool] = True


class WorldsRequest(RequestWithoutWorld):
    """The worlds in the game's usual folders, or in one folder or backup."""

    question: ClassVar[str] = "worlds"
    save_dir: str | None = None


class NewWorldRequest(RequestWithoutWorld):
    """An unplayed world. A modifier that is not given stays as the context's world has it."""

    needs_seed: ClassVar[bool] = True
    name: str
    preset: str | None = None
    modifiers: dict[str, str] = field(default_factory=dict, name="modifier")
    keys: tuple[str, ...] = field(default=(), name="key")
    combat: str | None = None
    world_level: int | None = None
    fire_hazards: bool | None = None


class NewRequest(NewWorldRequest, kw_only=True):
    """An unplayed world to write into a folder."""

    question: ClassVar[str] = "new"
    folder: str

"""Requests about a seed's text and about world files. None generates a world."""

from typing import ClassVar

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


class NewRequest(RequestWithoutWorld):
    """An unplayed world to write into a folder. A modifier that is None stays as the context's world has it."""

    question: ClassVar[str] = "new"
    needs_seed: ClassVar[bool] = True
    name: str
    folder: str
    combat: str | None = None
    world_level: int | None = None
    fire_hazards: bool | None = None

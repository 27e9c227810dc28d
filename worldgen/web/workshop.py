"""The buildings that the page looks at. What is worked out about one is kept, so that turning it only draws."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from worldgen.base.errors import InputError
from worldgen.base.lazy import cached_once
from worldgen.building.blueprint import EXAMPLE, building_in, example_bytes
from worldgen.building.file_names import mended_stem
from worldgen.building.fire.check import FireReport, check_fire
from worldgen.building.fire.conditions import FireConditions
from worldgen.building.fire.spread import Spread
from worldgen.building.model import Building
from worldgen.building.repair.repair import Repair, repair_building
from worldgen.building.stability import Stability, check_stability
from worldgen.building.writing import blueprint_bytes

_MAX_FILES = 4


class FireStudy(NamedTuple):
    """A building's fires under some conditions."""

    report: FireReport
    spread: Spread


class Study:
    """One building on one ground."""

    def __init__(self, building: Building, ground: float | None) -> None:
        self.building, self.ground = building, ground
        self._fires: dict[FireConditions, FireStudy] = {}

    @cached_once
    def stability(self) -> Stability:
        """What stands."""
        return check_stability(self.building, self.ground)

    @cached_once
    def repair(self) -> Repair:
        """What would make the rest stand."""
        return repair_building(self.building, self.ground)

    @property
    def mended_stem(self) -> str:
        """The name of the repaired copy, without its suffix."""
        return mended_stem(self.building, self.building.name)

    def mended_bytes(self) -> bytes:
        """Return the file of the repaired copy."""
        return blueprint_bytes(self.repair.building, self.mended_stem)

    def fire(self, conditions: FireConditions) -> FireStudy:
        """Return its fireplaces and its odds of burning."""
        if conditions not in self._fires:
            report = check_fire(self.building, conditions, ground=self.ground)
            self._fires[conditions] = FireStudy(report, report.spread())
        return self._fires[conditions]


class Workshop:
    """The last few dropped files, and the study of the last building. One thread uses it at a time."""

    def __init__(self) -> None:
        self._files = OrderedDict[str, Building]()
        self._last: tuple[Hashable, Study] | None = None

    def take(self, content: bytes, name: str) -> str:
        """Read a file, and return the key by which the page names it."""
        key = hashlib.sha256(content + ascii(name).encode()).hexdigest()[:10]
        self._files[key] = building_in(content, name)
        self._files.move_to_end(key)
        if len(self._files) > _MAX_FILES:
            self._files.popitem(last=False)
        return key

    def file(self, key: str) -> Building:
        """Return the building of a key."""
        if key == EXAMPLE:
            return building_in(example_bytes(), EXAMPLE)
        if key not in self._files:
            raise InputError("worldgen no longer holds that blueprint; drop it again")
        return self._files[key]

    def study(self, identity: Hashable, read: Callable[[], Building], ground: float | None) -> Study:
        """Return the study of a building, which is read only if it is not the last one."""
        if not (self._last and self._last[0] == (identity, ground)):
            self._last = (identity, ground), Study(read(), ground)
        return self._last[1]

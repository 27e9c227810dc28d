"""Writing whole saves and character files from their published layouts, without the code under test."""

import base64
import gzip
import hashlib
import math
import struct
from dataclasses import dataclass, field

import numpy as np
from save_files import put, record

from worldgen import seed_to_int

PLAYER_ID, ACCOUNT = 4815162342108, "Steam_76561198123456789"
NO_RAID = bytes.fromhex("a5ae3643" + "00" * 17)
NO_EVENTS = bytes.fromhex("0f000000 0b05807b226c697374223a5b5d7d03")
TABLES = "floats", "vectors", "quaternions", "ints", "longs", "strings", "blobs"


def pack(form, *values):
    return struct.pack(f"<{form}", *values)


def hashed(name):
    return pack("i", seed_to_int(name))


def string(text):
    raw, length = text.encode(), b""
    left = len(raw)
    while left > 127:
        length, left = length + bytes([left % 128 + 128]), left // 128
    return length + bytes([left]) + raw


def blob(content):
    return pack("i", len(content)) + content


def listed(items):
    items = list(items)
    return pack("i", len(items)) + b"".join(items)


def zipped(content):
    return gzip.compress(content, 1, mtime=0)


WRITERS = {
    "floats": lambda value: pack("f", value),
    "vectors": lambda value: pack("3f", *value),
    "quaternions": lambda value: pack("4f", *value),
    "ints": lambda value: pack("i", value),
    "longs": lambda value: pack("q", value),
    "strings": string,
    "blobs": blob,
}


class Thing:
    """An object. Its tables are given as `ints={"level": 2}`."""

    def __init__(self, prefab, x=0.0, z=0.0, y=35.0, heading=None, link=None, flat=False, **tables):
        self.prefab, self.position, self.heading, self.link, self.flat = prefab, (x, y, z), heading, link, flat
        self.tables = [tables.pop(name, {}) for name in TABLES]
        assert not tables

    def _table(self, number, version):
        fields, write = self.tables[number], WRITERS[TABLES[number]]
        if version < 31:
            count = chr(len(fields)).encode()
        elif version < 33 or len(fields) < 128:
            count = bytes([len(fields)])
        else:
            count = struct.pack(">H", 0x8000 + len(fields))
        return count + b"".join(hashed(name) + write(value) for name, value in fields.items())

    def _long(self, version, number):
        half = math.radians(self.heading or 0) / 2
        body = pack("II?qqiB?", 1, 1, True, PLAYER_ID, 0, 0, 0, False) + hashed(self.prefab) + bytes(8)
        body += pack("7f", *self.position, 0, math.sin(half), 0, math.cos(half))
        body += b"".join(self._table(table, version) for table in range(7 if version > 26 else 6))
        return pack("qI", PLAYER_ID, number) + blob(body)

    def written(self, version, number=0):
        if version < 31:
            return self._long(version, number)
        flags = 0x100 + sum(2 << table for table in range(7) if self.tables[table])
        flags += 0x1000 * (self.heading is not None) + 0x2000 * self.flat + bool(self.link)
        content = pack("H", flags) + bytes(4 if version < 40 else 0)
        content += pack("2h", *map(int, self.position[::2])) if self.flat else pack("3f", *self.position)
        content += hashed(self.prefab)
        if self.heading is not None:
            content += pack("3f", 0, self.heading, 0) if version < 40 else pack("H", 0x8000 + int(self.heading * 2))
        content += pack("Bi", *self.link) if self.link else b""
        return content + b"".join(self._table(table, version) for table in range(7) if self.tables[table])


@dataclass
class Played:
    """A world. A location is a prefab, x, y, z and whether it is built."""

    things: list = field(default_factory=list)
    locations: list = field(default_factory=list)
    zones: list = field(default_factory=lambda: [(0, 0)])
    keys: tuple = ()
    seed: str = "HHcLC5acQt"
    day: float = 100.5
    location_version: int = 32
    modifiers: tuple = ()

    def _zone_block(self, version):
        old = version < 40
        content = listed(pack("2i" if old else "2h", *zone) for zone in self.zones) + bytes(4 * old)
        content += pack("i", self.location_version) + listed(map(string, self.keys)) + b"\1"
        return content + listed(
            (string if old else hashed)(name) + pack("3f?", *rest) for name, *rest in self.locations
        )

    def db(self, version, objects=None):
        objects = objects or listed(thing.written(version, n + 1) for n, thing in enumerate(self.things))
        dead = listed([bytes(20)]) if version < 31 else b""
        head = pack("idqI", version, self.day * 1800, PLAYER_ID, 1)
        return head + objects + dead + self._zone_block(version) + NO_RAID

    def db2(self, version):
        return pack("id", version, self.day * 1800) + blob(zipped(self._zone_block(version))) + NO_RAID + NO_EVENTS

    def write(self, folder, version=42, name="Midgard", number=3, chunks=None):
        """Return what `--world` takes. `chunks` are counts with their records, in place of the things."""
        if version < 40:
            put(folder / f"{name}.db", self.db(version))
            return put(folder / f"{name}.fwl", record(self.seed, version, keys=self.modifiers))
        parts = [part for part in (self.things[::2], self.things[1::2]) if part]
        chunks = chunks or [(len(part), b"".join(thing.written(version) for thing in part)) for part in parts]
        for n, (count, content) in enumerate(chunks):
            put(folder / name / f"1e_{n + 32:02x}__0_{number}.chunk", pack("hi", version, count) + content)
        index = listed(pack("BBBIi", n + 32, 30, 0, number, count) for n, (count, _) in enumerate(chunks))
        put(folder / name / f"_main.{number}.chunks", pack("Hi", version, sum(count for count, _ in chunks)) + index)
        put(folder / name / f"_main.{number}.db2", self.db2(version))
        put(folder / name / f"_main.{number}.ok", pack("i", version))
        return put(folder / name / f"_main.{number}.fwl2", record(self.seed, version, keys=self.modifiers)).parent


def fresh_locations(world):
    """Return the list with which 1.0 would start a world."""
    return [(own.prefab, own.x, own.y, own.z, False) for own in world.locations()]


def portal_pair(one, other, number=1, prefabs=("portal_wood", "portal_wood")):
    """Return two portals that the game has connected."""
    ends = zip(prefabs, (one, other), (1, 17), strict=True)
    return [Thing(prefab, *at, link=(kind, number), strings={"tag": f"tag {number}"}) for prefab, at, kind in ends]


def explored_cells(*squares):
    """Each square is the x and z of its middle, and how far it reaches."""
    axis, cells = (np.arange(2048) - 1024) * 12, np.zeros((2048, 2048), bool)
    for x, z, reach in squares:
        cells |= (abs(axis - x) <= reach) & (abs(axis[:, None] - z) <= reach)
    return cells


def table_map(cells, pins=(("Secret pin", 1, 2, 3, False),), version=3):
    """A pin is a name, x, z, a type and whether it is crossed out."""
    author = string(ACCOUNT) * (version >= 3)
    rows = (pack("q", PLAYER_ID) + string(name) + pack("3fi?", x, 0, z, *rest) + author for name, x, z, *rest in pins)
    return zipped(pack("ii", version, cells.size) + cells.tobytes() + listed(rows))


def inventory(version, stacks):
    if version < 108:
        tail = (listed([string("a") + string("b")]) if version > 103 else b"") + bytes(
            max(version - 101, 0) * (version > 104)
        )
        rest = pack("f2i?iiq", 100, 0, 0, False, 1, 0, PLAYER_ID) + string("Crafter") + tail
        return pack("i", version) + listed(string(name) + pack("i", count) + rest for name, count in stacks)
    crafter, custom = pack("q", PLAYER_ID) + string("Crafter"), b"\1" + string("a") + string("b")
    items = (
        pack("i3BBHHi", 100, 0, 0, 0, 0xFD, 2, count, 0) + crafter + hashed(name) + custom + bytes(version > 108)
        for name, count in stacks
    )
    return pack("iH", version, len(stacks)) + b"".join(items)


def holding(version, stacks):
    """Return the table that gives a container some items."""
    if version >= 40:
        return {"blobs": {"items": inventory(110, stacks)}}
    return {"strings": {"items": base64.b64encode(inventory(106, stacks)).decode()}}


def ground_edits(moved, version=1):
    heights = (b"\1" + pack("2f", *moved[n]) if n in moved else b"\0" for n in range(4225))
    paint, snow_timer = listed([b"\1" + bytes(16)] + [b"\0"] * 4224), pack("d", 60) * (version >= 2)
    return zipped(pack("ii4f", version, 1, 0, 0, 0, 1) + listed(heights) + paint + snow_timer)


def character(maps, version=47, map_version=8, pins=()):
    """`maps` has for each world's id what the character has explored, and what others have shared."""
    tally = listed([string("Boar") + pack("f", 3)])
    if version < 38:
        statistics = bytes(16)
    elif version < 44 or version == 45:
        statistics = listed([pack("f", 1)] * 5)
    else:
        statistics = pack("ii", 3, 2) + (bytes(12) + tally * 3 + listed([tally] * 2) + tally * 5) * 2

    owner = pack("q", PLAYER_ID) * (map_version >= 6) + string(ACCOUNT) * (map_version >= 8)
    pinned = listed(string(name) + pack("3fi?", x, 0, z, *rest) + owner for name, x, z, *rest in pins)

    def world(world_id, own, shared):
        body = pack("i", 2048) + own.tobytes() + (shared.tobytes() if map_version >= 5 else b"") + pinned + b"\0"
        content = pack("i", map_version) + (blob(zipped(body)) if map_version >= 7 else body)
        return pack("q", world_id) + bytes(13 * (3 if version >= 30 else 2) + 12) + b"\1" + blob(content)

    profile = pack("i", version) + statistics + bytes(version >= 40)
    profile += listed(world(world_id, *own) for world_id, own in maps.items()) + string("Ragna") + pack("q", PLAYER_ID)
    return blob(profile) + blob(hashlib.sha512(profile).digest())


def village(version=42):
    """Return one of everything, with ids and typed texts wherever the game puts them."""
    built = {"longs": {"creator": PLAYER_ID}}
    owned = {"creator": PLAYER_ID, "owner": PLAYER_ID}

    def portal(x, z, tag, link, target):
        ids = {"target_u": PLAYER_ID, "target_i": target} if version < 31 and link else {}
        return Thing(
            "portal_wood", x, z, link=link, longs=built["longs"] | ids, strings={"tag": tag, "tagauthor": ACCOUNT}
        )

    grave = holding(version, [("Wood", 50), ("Stone", 2)])
    grave["strings"] = grave.get("strings", {}) | {"ownerName": "Ragna"}
    things = [
        portal(-300, 300, "Secret tag", (1, 77), 2),
        portal(-1308, -2100, "Secret tag", (17, 77), 1),
        portal(100, 400, "\x1b[31m<b>lone", None, 0),
        *(Thing("wood_floor", -310 + 2 * (n % 4), 310 + 2 * (n // 4), heading=22.5, **built) for n in range(12)),
        *(Thing("wood_floor", 200 + 2 * n, 500) for n in range(12)),  # A ruin.
        Thing("bed", -308, 312, longs=owned, strings={"ownerName": "Ragna"}),
        Thing("Karve", -200, 200, heading=90, **built, **holding(version, [("Wood", 3)])),
        Thing("Cart", -280, 330, **built),
        Thing("Player_tombstone", 500, 600, longs=owned | {"timeOfDeath": 96 * 1800 * 10**7}, **grave),
        Thing(
            "Wolf",
            -305,
            305,
            ints={"tamed": 1, "level": 3},
            strings={"TamedName": "Fenris", "TamedNameAuthor": ACCOUNT},
        ),
        Thing("_ZoneCtrl", 1_000_000, 1_000_000),
    ]
    if version > 26:
        table = table_map(explored_cells((-300, 300, 240)))
        things.append(Thing("piece_cartographytable", -304, 314, blobs={"data": table}, **built))
        things.append(Thing("_TerrainCompiler", -320, 320, blobs={"TCData": ground_edits({7: (1, 0), 9: (2, 0.5)})}))
    locations = [
        ("StartTemple", -315.0, 40.0, 316.0, True),
        ("Eikthyrnir", 111.0, 40.0, 222.0, False),
        ("Vendor_BlackForest", 1500.0, 40.0, -700.0, True),
        ("Hildir_camp", 3000.0, 40.0, 100.0, False),
        ("Hildir_camp", -3000.0, 40.0, 100.0, False),
        ("SecretModTower", 900.0, 40.0, 900.0, False),
    ]
    keys = "defeated_eikthyr", "Defeated_GDKing", "activebosses 0", "secret key"
    return Played(things, locations, [(-5, 5), (-4, 5), (15625, 15625)], keys)


def chest(version, x, z, stacks, prefab="piece_chest_wood", creator=PLAYER_ID):
    return Thing(prefab, x, z, longs={"creator": creator} if creator else {}, **holding(version, stacks))


def stocked_village(version=42):
    """Return the village with chests, a loot chest, and a second table whose pins lie in and beyond the fog."""
    played, cells = village(version), explored_cells((-300, 300, 240))
    pins = [
        ("Carrots <b>", -350, 350, 1, False),
        ("$enemy_gdking", 900, -900, 9, False),
        ("silver", -250, 420, 2, True),
    ]
    played.things += [
        chest(version, -306, 310, [("Iron", 30), ("Wood", 20), ("Iron", 4), ("IronNails", 9)]),
        chest(version, -306, 316, [("Iron", 1), ("TrophyDeer", 2)], "piece_chest_blackmetal"),
        chest(version, -280, 280, [("Iron", 777), ("Ruby", 5)], "TreasureChest_meadows", creator=None),
        Thing("piece_cartographytable", -302, 314, blobs={"data": table_map(cells, pins)}),
    ]
    return played

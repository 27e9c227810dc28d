"""Writing world files for tests, without the code under test."""

import struct
from pathlib import Path

from worldgen import seed_to_int

SAMPLES = Path(__file__).parents[1] / "saves" / "samples"  # Constructed, not written by the game.


def text(value):
    return bytes([len(value.encode())]) + value.encode()


def record(seed="abc", version=42, worldgen_version=2, keys=(), stored=None):
    body = struct.pack("<i", version) + text("Inner") + text(seed)
    body += struct.pack("<iqi?i", seed_to_int(seed) if stored is None else stored, 7, worldgen_version, True, len(keys))
    body += (
        b"".join(map(text, keys))
        + struct.pack("<i", 1)
        + b"".join(map(text, ["Steam_7656", "Secret Name", "S", "PF1"]))
    )
    return struct.pack("<i", len(body)) + body


def put(path, content=b""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def save(folder, number, content, parts=("db2", "chunks", "ok")):
    for part in parts:
        put(folder / f"_main.{number}.{part}")
    return put(folder / f"_main.{number}.fwl2", content).parent

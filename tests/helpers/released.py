"""Comparing a built release with this checkout."""

import json

import numpy as np
from PIL import Image

# Between them they call kernels of every package.
QUESTIONS = [
    ["at", "--seed", "Yggdrasil", "300", "-900"],
    ["route", "Bonemass", "--seed", "Yggdrasil"],
    ["vegetation", "--seed", "Yggdrasil", "300", "-900"],
    ["spawns", "--seed", "Yggdrasil", "300", "-900", "--days", "3"],
    ["search", "--want", "Fortress Mountain within 2500", "--limit", "2"],
    ["stability", "example"],
    ["fire", "example", "--fire-hazards", "--runs", "20"],
]


def answer_in(text):
    """Return a JSON document without its times and paths, and with floats to nine decimals."""
    document = json.loads(text, parse_float=lambda number: round(float(number), 9))
    return {key: value for key, value in document.items() if key not in ("path", "files", "seconds", "seeds_per_s")}


def have_same_pixels(one, other):
    with Image.open(one) as first, Image.open(other) as second:
        return np.array_equal(first, second)

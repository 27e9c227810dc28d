"""Working on pixels, which are bytes of [row, column, channel], and on masks, which are bytes of [row, column]."""

import math

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base.arrays import Array, Array1, Array2, Array3, ReadOnly
from worldgen.compiled.jit import kernel
from worldgen.render.palette import Colour

_PASSES = 3  # So many box blurs come close to a Gaussian one.


@kernel
def _blur_columns(
    mask: Array2[np.uint8], reach: int, end_weight: float, sums: Array1[np.int32], out: Array2[np.uint8]
) -> None:
    """Average each column over `reach` rows to either side, and one more that counts less. The edge rows repeat."""
    last = len(mask) - 1
    share, end_share = np.float32(1 / (2 * (reach + end_weight) + 1)), np.float32(end_weight)
    for row in range(-reach - 1, reach):
        added = mask[min(max(row, 0), last)]
        for column in range(len(sums)):
            sums[column] += added[column]
    for row in range(len(mask)):
        above, lowest, below = (
            mask[max(row - reach - 1, 0)],
            mask[min(row + reach, last)],
            mask[min(row + reach + 1, last)],
        )
        blurred = out[row]
        for column in range(len(sums)):
            sums[column] += np.int32(lowest[column]) - np.int32(above[column])
            ends = np.float32(above[column]) + np.float32(below[column])
            blurred[column] = np.int32((np.float32(sums[column]) + end_share * ends) * share + np.float32(0.5))


def blurred(mask: Array, sigma_px: float) -> Array:
    """Return a mask of booleans as levels from 0 to 255, with a Gaussian blur.

    Source: Gwosdek and others, "Theoretical foundations of Gaussian convolution by extended box filtering".
    """
    variance = sigma_px**2 / _PASSES
    reach = math.floor((math.sqrt(12 * variance + 1) - 1) / 2)
    end_weight = (2 * reach + 1) * (reach * (reach + 1) - 3 * variance) / (6 * (variance - (reach + 1) ** 2))
    levels = mask.astype(np.uint8) * np.uint8(255)
    for _axis in range(2):
        levels = np.ascontiguousarray(levels.T)
        spare = np.empty_like(levels)
        for _ in range(_PASSES):
            _blur_columns(levels, reach, end_weight, np.zeros(levels.shape[1], np.int32), spare)
            levels, spare = spare, levels
    return levels


@kernel
def _blend(
    pixels: Array3[np.uint8],
    left: int,
    top: int,
    mask: ReadOnly[Array2[np.uint8]],
    opacities: Array1[np.uint8],
    colours: Array2[np.uint8],
) -> None:
    for row in range(max(top, 0), min(top + mask.shape[0], pixels.shape[0])):
        for column in range(max(left, 0), min(left + mask.shape[1], pixels.shape[1])):
            opacity = np.int64(opacities[mask[row - top, column - left]])
            if opacity:
                stripe = (row + column) % len(colours) if len(colours) > 1 else 0
                for channel in range(3):
                    mixed = pixels[row, column, channel] * (255 - opacity) + colours[stripe, channel] * opacity
                    pixels[row, column, channel] = (mixed + 127) // 255


def blend(
    pixels: Array, colours: ArrayLike, mask: Array, opacities: ArrayLike = (0, 255), corner: tuple[int, int] = (0, 0)
) -> None:
    """Paint through a mask of booleans or levels, which may reach past the pixels.

    `opacities` are by level, from 0 to 255. Several colours take turns, each on one diagonal.
    """
    table = np.zeros(256, np.uint8)
    table[: np.size(opacities)] = opacities
    levels = np.ascontiguousarray(mask).view(np.uint8)
    _blend(pixels, *corner, levels, table, np.array(colours, np.uint8).reshape(-1, 3))


@kernel
def _halve(pixels: ReadOnly[Array3[np.uint8]], out: Array3[np.uint8]) -> None:
    for row in range(out.shape[0]):
        upper, lower = pixels[2 * row], pixels[2 * row + 1]
        for column in range(out.shape[1]):
            for channel in range(out.shape[2]):
                left = np.int64(upper[2 * column, channel]) + np.int64(lower[2 * column, channel])
                right = np.int64(upper[2 * column + 1, channel]) + np.int64(lower[2 * column + 1, channel])
                out[row, column, channel] = (left + right + 2) >> 2


def halved(pixels: Array) -> Array:
    """Return the mean of each square of four pixels."""
    out = np.empty((pixels.shape[0] // 2, pixels.shape[1] // 2, pixels.shape[2]), np.uint8)
    _halve(np.ascontiguousarray(pixels), out)
    return out


def filled(side_px: int, colour: Colour) -> Array:
    """Return a square of one colour, with four channels."""
    return np.tile(np.array([*colour, 255], np.uint8), (side_px, side_px, 1))

"""The game's rules in plain Python, point by point and without shortcuts. The kernels are compared with this."""

import math
import struct

import numpy as np

from worldgen.base import datafiles

NOISE = datafiles.read_json("noise.json")
ORDER = NOISE["perlin_permutation"]


def r(value):
    return struct.unpack("f", struct.pack("f", value))[0]


class Generator:
    def __init__(self, seed):
        self.state = [seed % 2**32]
        for _ in range(3):
            self.state.append((1812433253 * self.state[-1] + 1) % 2**32)

    def step(self):
        t = self.state[0] ^ (self.state[0] << 11) % 2**32
        self.state = [*self.state[1:], self.state[3] ^ self.state[3] >> 19 ^ t ^ t >> 8]
        return self.state[3]

    def unit(self):
        return r((self.step() & 0x7FFFFF) * r(1 / 8388607))

    def real(self, low, high):
        unit = self.unit()
        return r(r(r(1 - unit) * high) + r(unit * low))

    def shuffle(self, items):
        for position in range(len(items) - 1, 0, -1):
            other = self.step() % (position + 1)
            items[position], items[other] = items[other], items[position]


def clamp(v):
    return min(max(v, 0), 1)


def ramp(a, b, v):
    return clamp((v - a) / (b - a))


def length(x, z):
    return r(math.sqrt(x * x + z * z))


def ease(a, b, t):
    t = clamp(t)
    cubic = -2 * t * t * t + 3 * t * t
    return r(b * cubic + a * (1 - cubic))


def mix(a, b, t):
    return a if t <= 0 else b if t >= 1 else a * (1 - t) + b * t


def overlay(a, b):
    return 2 * a * b if a < 0.5 else 1 - 2 * (1 - a) * (1 - b)


def perlin(x, y, k=1):
    (p, i), (q, j) = math.modf(abs(r(x * k))), math.modf(abs(r(y * k)))

    def fade(t):
        return r(r(r(r(r(t * 6) - 15) * t) + 10) * r(r(t * t) * t))

    def corner(a, b):
        gx, gy = NOISE["perlin_gradients"][ORDER[ORDER[(ORDER[(int(i) + a) % 256] + int(j) + b) % 256]] % 16]
        return r(gx * r(p - a) + gy * r(q - b))

    def lerp(a, b, t):
        return r(r(r(b - a) * t) + a)

    raw = lerp(lerp(corner(0, 0), corner(1, 0), fade(p)), lerp(corner(0, 1), corner(1, 1), fade(p)), fade(q))
    return r(r(raw + r(0.69)) / r(1.483))


def fractal(u, v):
    return perlin(u, v) + 0.5 * perlin(u, v, 2) + 0.25 * perlin(u, v, 4)


def lattice_hash(seed, i, j):
    n = (seed ^ 1619 * i ^ 31337 * j) ** 3 * 60493 % 2**32
    return n ^ n >> 13


def cell(x, y):
    x, y = x * 0.01, y * 0.01
    squares = []
    for i in range(int(x + 0.5) - 1, int(x + 0.5) + 2):
        for j in range(int(y + 0.5) - 1, int(y + 0.5) + 2):
            cx, cy = NOISE["cell_offsets"][lattice_hash(0, i, j) & 255]
            dx, dy = i - x + cx * r(0.45), j - y + cy * r(0.45)
            squares.append(dx * dx + dy * dy)
    return min(squares)


def simplex(seed, x, y):
    g, skew = 0.21132486540518713, (x + y) * 0.3660254037844386
    i, j = int(x + skew), int(y + skew)
    x, y = x - (i - (i + j) * g), y - (j - (i + j) * g)
    total = 0
    for a, b, shift in ((0, 0, 0), (*((1, 0) if x > y else (0, 1)), g), (1, 1, 0.42264973081037427)):
        p, q = x - a + shift, y - b + shift
        t = max(0.5 - p * p - q * q, 0)
        gx, gy = NOISE["simplex_gradients"][lattice_hash(seed, i + a, j + b) & 7]
        total += (t * t) * (t * t) * (p * gx + q * gy)
    return 50 * total


def wobble(x, z):
    return r(math.sin(r(r(math.atan2(x, z)) * 20))) * 100


class Terrain:
    def __init__(self, seed, version, discs=None):
        rng = Generator(seed)
        self.o = [rng.step() % 20000 - 10000 for _ in range(7)]
        self.gap, self.mist, self.reach = ((1500, 0.5, 8000), (1000, 0.5, 8000), (1000, r(0.4), 6000))[version]
        self.discs = discs

    def base(self, x, z):
        d, u, v = length(x, z), x + (100000 + self.o[0]), z + (100000 + self.o[1])
        h = r(perlin(u * r(0.002), v * r(0.002), 0.5) * perlin(u * r(0.003), v * r(0.003), 0.5))
        h = r(h + perlin(u, v, r(0.002)) * perlin(u, v, r(0.003)) * h * r(0.9))
        h = r(r(h + perlin(u, v, r(0.005)) * perlin(u, v, r(0.01)) * 0.5 * h) - r(0.07))
        p = perlin(u * r(0.002) * 0.25 + r(0.123), v * r(0.002) * 0.25 + r(0.15123))
        q = perlin(u * r(0.002) * 0.25 + r(0.321), v * r(0.002) * 0.25 + r(0.231))
        t = r(ramp(744, 1000, d))
        h = r(h * (1 - r(r(1 - r(ramp(r(0.02), r(0.12), abs(r(p - q))))) * r(t * t * (3 - 2 * t)))))
        if d > 10000:
            h = r(mix(h, r(-0.2), r(ramp(10000, 10500, d))))
        if d > 10490:
            h = r(mix(h, -2, r(ramp(10490, 10500, d))))
        if d < self.gap and h > r(0.28):
            capped = r(mix(r(0.28), r(0.38), r(ramp(r(0.28), r(0.38), h))))
            h = r(mix(capped, h, r(ramp(self.gap - 400, self.gap, d))))
        return h + 0

    def biome(self, x, z):
        b, d, a = self.base(x, z), length(x, z), r(wobble(x, z))
        swamp, plains, forest, mist = (perlin(r(self.o[n] + x), r(self.o[n] + z), r(0.001)) for n in (0, 1, 2, 6))
        tests = {
            32: length(x, r(z - 4000)) > 12000 + wobble(x, z),
            256: b <= r(0.02),
            64: length(x, r(z + 4000)) > r(12000 + a),
            4: b > r(0.4),
            2: swamp > r(0.6) and 2000 < d < self.reach and r(0.05) < b < 0.25,
            512: mist > self.mist and r(6000 + a) < d < 10000,
            16: plains > r(0.4) and r(3000 + a) < d < 8000,
            8: (forest > r(0.4) and r(600 + a) < d < 6000) or d > r(5000 + a),
            1: True,
        }
        return next(flag for flag, holds in tests.items() if holds)

    def carve(self, x, z, h):
        def entered(centre, radius, point):
            own, asked = (math.floor(r((v + 32) / 64)) for v in (centre, point))
            return abs(asked - own) <= math.ceil(radius / 64) and abs(r(centre - 64 * asked)) < r(radius + 32)

        strongest = widths = weights = 0
        for px, pz, radius in self.discs[
            (abs(self.discs[:, 0] - x) < 200) & (abs(self.discs[:, 1] - z) < 200)
        ].tolist():
            squared = r(r(px - x) * r(px - x) + r(pz - z) * r(pz - z))
            if squared < r(radius * radius) and entered(px, radius, x) and entered(pz, radius, z):
                w = r(1 - r(math.sqrt(squared)) / radius)
                strongest, widths, weights = max(strongest, w), r(widths + radius * w), r(weights + w)
        if strongest <= 0:
            return h
        t = r(ramp(20, 60, r(widths / weights)))
        bed, low = r(mix(r(0.14), r(0.12), t)), r(mix(r(0.139), r(0.128), t))
        h = r(mix(h, bed, strongest)) if h > bed else h
        return r(mix(h, low, r(ramp(r(0.85), 1, strongest)))) if h > low else h

    def ashlands(self, x, z):
        y, u, v = z - 4000 + 1200, x + (100000 + self.o[3]), z + (100000 + self.o[3])
        ridge = ease(0.1, 1, 1 - clamp(abs(math.sqrt(x * x + y * y) - (12000 + wobble(x, z))) / 1000))
        ridge *= 1 - clamp(abs(x) / 7500)
        crags = cracks = 0
        for k in (1, 2, 4, 8, 16):
            crags += ease(0, 1, cell(u * (r(0.33) * k), v * (r(0.33) * k))) / k
            cracks += cell(u * 8 * k, v * 8 * k) / k if k <= 4 else 0
        h = mix(self.base(x, z), r(0.15), 0.75) + mix(ridge, overlay(ridge, ramp(-1, 1, crags)), 0.5) * 0.5
        h = mix(-1, h, ease(0, 1, 1 - clamp((math.sqrt(x * x + z * z) - 10150) / 600)))
        sx, sz = u * 0.075 * 0.01, v * 0.075 * 0.01
        h *= ramp(-1, 1, (simplex(0, sx, sz) + simplex(1, sx * 2, sz * 2) * 0.5) * (1 / 1.5)) ** r(1.4)
        g = ramp(r(0.7), 1, fractal(r(u * r(0.01)), r(v * r(0.01))) * mix(0.5, 1, ramp(0, 0.5, ridge)))
        lava = overlay(g * g, clamp(ramp(-1, 1, cracks) ** 4 * 2)) * clamp((h - 0.15 - 0.02) / 0.01)
        p = perlin(u * 0.05 + 5124, v * 0.05 + 5000)
        return r(mix(h, max(r(h - mix(r(0.01), r(0.055), clamp(p * p))), r(0.15 + r(0.01))), lava))

    def shape(self, x, z):
        biome, b = self.biome(x, z), self.base(x, z)
        if biome in (32, 256):
            return self.ashlands(x, z) if biome == 32 else b
        u, v = (r(c + 100000 + (0 if biome == 2 else self.o[3])) for c in (x, z))

        def n(k):
            return perlin(u, v, r(k))

        if biome == 512:
            m2, m3, m4, m5 = (perlin(u * r(k), v * r(k), r(0.7)) for k in (0.02, 0.03, 0.04, 0.05))
            m = r(r(m2 * m4) + m3 * m5 * r(m2 * m4) * 0.5)
            m = r(m**1.5) if m > 0 else m
            k = r(clamp(m * 7))
            h = r(r(self.carve(x, z, r(b + m * r(0.4))) + n(0.1) * r(0.03) * k) + n(0.4) * r(0.01) * k)
            return r(mix(r(h + n(0.4) * r(0.002)), r(math.ceil(r(h * 400)) / 400), k))
        hills = r(n(0.01) * n(0.02))
        hills = r(hills + n(0.05) * n(0.1) * hills * 0.5)
        b = b + r(0.1) if biome == 64 else b
        h = r(r(b) + hills * r(0.1))
        e, k = r(h - r(0.15)), r(clamp(b / r(0.4)))
        if biome in (1, 16, 64) and e > 0:
            h = r(h - (e * (1 - k) * 0.75 if biome == 16 else e * ((1 - k) * 0.75)))
        if biome == 2:
            h = r(r(0.137) + r(n(0.04) * n(0.08)) * r(0.03))
        if biome == 4:
            h = r(r(b + r(b - r(0.4))) + hills * r(0.2))
        h = r(r(self.carve(x, z, h) + n(0.1) * r(0.01)) + n(0.4) * r(0.003))
        if biome == 4:
            tx, tz = (
                r(self.base(r(x + 1), z) - self.base(r(x - 1), z)),
                r(self.base(x, r(z - 1)) - self.base(x, r(z + 1))),
            )
            h = r(h + n(0.2) * 2 * r(abs(tx) + abs(tz)))
        return h

    def height(self, x, z):
        if length(x, z) > 10500:
            return -400
        south, north = (
            ease(0, 1, r(clamp(abs(length(x, r(z + s)) - (12000 + wobble(x, z))) / 400))) for s in (-4000, 4000)
        )
        return r(self.shape(x, z) * r(200 * south * north) + 0)


def bits(value):
    return f"{np.float32(value).view(np.uint32):08X}"


def area_m2(ring):
    x, z = np.transpose(ring)
    return (x[:-1] @ z[1:] - x[1:] @ z[:-1]) / 2

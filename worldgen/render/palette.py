"""Every colour of the pictures."""

from PIL import ImageColor

from worldgen.game.biomes import Biome

Colour = tuple[int, int, int]


def _rgb(code: str) -> Colour:
    red, green, blue = ImageColor.getrgb(code)[:3]
    return red, green, blue


def css(colour: Colour) -> str:
    """Return a colour as a page writes it."""
    return f"#{bytes(colour).hex()}"


BACKGROUND = _rgb("#0d131b")
PANEL = _rgb("#161e29")
FOG = _rgb("#202a38")
RULE = _rgb("#2c3848")
TEXT = _rgb("#f1f3f5")
QUIET_TEXT = _rgb("#9aa7b6")
FAINT_TEXT = _rgb("#6b7888")
STAR = _rgb("#ffcf4a")
MET = _rgb("#6edc8c")
UNMET = _rgb("#ff6e6e")
LAVA = _rgb("#f2652a")
SAND = _rgb("#cfc493")

# Per biome: open ground, ground under trees (or rock, or mist), and shallow water.
BIOMES = {
    biome: (_rgb(open_ground), _rgb(covered), _rgb(shallows))
    for biome, (open_ground, covered, shallows) in {
        Biome.MEADOWS: ("#93b65c", "#74a04e", "#5aa3c0"),
        Biome.BLACK_FOREST: ("#44704a", "#345c40", "#5299b8"),
        Biome.SWAMP: ("#877050", "#786346", "#5d6a58"),
        Biome.MOUNTAIN: ("#eef1f4", "#a9b0b8", "#6aa0b8"),
        Biome.PLAINS: ("#d2b871", "#b8a45c", "#5aa3c0"),
        Biome.MISTLANDS: ("#7c7590", "#655f7c", "#4a7fa5"),
        Biome.ASHLANDS: ("#7a3f38", "#5a3231", "#4d5a72"),
        Biome.DEEP_NORTH: ("#d3e4ee", "#b9d0df", "#6a9fbb"),
        Biome.OCEAN: ("#1f4468", "#1f4468", "#41809c"),
    }.items()
}

# By metres below sea level, and for the height layer by metres above it.
SEA = [(0, _rgb("#41809c")), (8, _rgb("#30678c")), (22, _rgb("#234e75")), (45, _rgb("#1b3c60")), (130, _rgb("#132a46"))]
ALTITUDES = [
    (0, _rgb("#4f8f62")),
    (8, _rgb("#84ad69")),
    (20, _rgb("#c4c880")),
    (45, _rgb("#d6b272")),
    (90, _rgb("#a9795a")),
    (160, _rgb("#a69a98")),
    (260, _rgb("#ffffff")),
]

# Buildings. Risk is by the percentage of runs in which a piece is lost, and grows darker as well as redder.
BUILDING_GROUND = (_rgb("#27352c"), _rgb("#2d3d33"))
BUILDING_WATER = _rgb("#1f4260")
ADDED = _rgb("#ffffff")
FALLING = _rgb("#a32cc4")
UNMODELLED = _rgb("#7d8794")
UNCERTAIN = _rgb("#6fb3ad")
TIMBER = _rgb("#b8a88f")
RISK = [
    (0, _rgb("#fff2a8")),
    (10, _rgb("#ffc94a")),
    (25, _rgb("#fb8b24")),
    (50, _rgb("#e5431f")),
    (100, _rgb("#9c1127")),
]
_AREAS = ("#6fb7ff", "#ffe36e", "#ff4d5e", "#ff9a3c", "#c9a2ff", "#4df0e0", "#ffb3d9", "#d0d6de", "#b6f542")

# Reds and oranges are kept for the variants that raise stars. Variants that can share a sector differ in hue.
_VARIANTS = {
    "Mushroom": "#ffb3d9",
    "Lantern": "#ffe94a",
    "Bones": "#fffaf0",
    "Menhir": "#9db4ff",
    "Dark Meadows": "#ff4d4d",
    "Peaceful Meadows": "#4df0e0",
    "Dandelion Meadows": "#d9ff4d",
    "Raspberry Meadows": "#f26bff",
    "Smalltree Meadows": "#4dff91",
    "Birch Meadows": "#f0fbff",
    "Troll Black Forest": "#45c8ff",
    "Root Black Forest": "#b6f542",
    "Ruin Black Forest": "#e6dcff",
    "Rock Black Forest": "#ff8f2e",
    "Pinetree Black Forest": "#ff5470",
    "Blueberry Black Forest": "#a98aff",
    "Kalhygge Black Forest": "#ffe0a1",
    "Hut Swamp": "#ffd166",
    "Bog Swamp": "#6bf5a4",
    "Bat Swamp": "#d98cff",
    "Abomination Swamp": "#5ce1ff",
    "Wolf Mountain": "#ff9a3c",
    "Drake Mountain": "#ff8080",
    "Fortress Mountain": "#ff2f9e",
    "Lox Plains": "#45e0c8",
    "Goblin Plains": "#ff7a33",
    "Death Plains": "#ff4066",
    "Rockless Mistlands": "#6fe3ff",
    "Trees Mistlands": "#8cf26b",
    "Swords Mistlands": "#ffe36e",
    "Hare Mistlands": "#ffc7e3",
    "BroodSwarm Mistlands": "#e879ff",
}
_SPARE = ("#45c8ff", "#b6f542", "#f26bff", "#ffe94a", "#4df0e0", "#a98aff", "#ffb3d9")


def variant_colour(name: str, position: int) -> Colour:
    """Return a variant's colour. One that the game does not have gets a spare, by its position in the table."""
    return _rgb(_VARIANTS.get(name, _SPARE[position % len(_SPARE)]))


def multiplier_colour(multiplier: float) -> Colour:
    return _rgb("#5f8fc4" if multiplier <= 1 else "#ffa133" if multiplier <= 2 else "#ff2f7e")


def area_colour(configuration: int) -> Colour:
    return _rgb(_AREAS[configuration - 1])

"""Every colour of the pictures."""

from worldgen.game.biomes import Biome

Colour = tuple[int, int, int]


def rgb(code: str) -> Colour:
    """Return the colour that `#rrggbb` stands for."""
    red, green, blue = bytes.fromhex(code[1:])
    return red, green, blue


def css(colour: Colour) -> str:
    """Return a colour as a page writes it."""
    return f"#{bytes(colour).hex()}"


BACKGROUND = rgb("#0d131b")
PANEL = rgb("#161e29")
FOG = rgb("#202a38")
RULE = rgb("#2c3848")
TEXT = rgb("#f1f3f5")
QUIET_TEXT = rgb("#9aa7b6")
FAINT_TEXT = rgb("#6b7888")
STAR = rgb("#ffcf4a")
MET = rgb("#6edc8c")
UNMET = rgb("#ff6e6e")
LAVA = rgb("#f2652a")
SAND = rgb("#cfc493")

# Per biome: open ground, ground under trees (or rock, or mist), and shallow water.
BIOMES = {
    biome: (rgb(open_ground), rgb(covered), rgb(shallows))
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
SEA = [(0, rgb("#41809c")), (8, rgb("#30678c")), (22, rgb("#234e75")), (45, rgb("#1b3c60")), (130, rgb("#132a46"))]
ALTITUDES = [
    (0, rgb("#4f8f62")),
    (8, rgb("#84ad69")),
    (20, rgb("#c4c880")),
    (45, rgb("#d6b272")),
    (90, rgb("#a9795a")),
    (160, rgb("#a69a98")),
    (260, rgb("#ffffff")),
]

# Buildings. Risk is by the percentage of runs in which a piece is lost, and grows darker as well as redder.
BUILDING_GROUND = (rgb("#27352c"), rgb("#2d3d33"))
BUILDING_WATER = rgb("#1f4260")
ADDED = rgb("#ffffff")
FALLING = rgb("#a32cc4")
UNMODELLED = rgb("#7d8794")
UNCERTAIN = rgb("#6fb3ad")
TIMBER = rgb("#b8a88f")
RISK = [
    (0, rgb("#fff2a8")),
    (10, rgb("#ffc94a")),
    (25, rgb("#fb8b24")),
    (50, rgb("#e5431f")),
    (100, rgb("#9c1127")),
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
    return rgb(_VARIANTS.get(name, _SPARE[position % len(_SPARE)]))


def multiplier_colour(multiplier: float) -> Colour:
    return rgb("#5f8fc4" if multiplier <= 1 else "#ffa133" if multiplier <= 2 else "#ff2f7e")


def area_colour(configuration: int) -> Colour:
    return rgb(_AREAS[configuration - 1])

"""What is said before any answer about a world: its seed, its save and its fog."""

from collections.abc import Iterator

from worldgen.context.context import Context
from worldgen.questions.answer import Answer, FogInfo, SeedInfo
from worldgen.text import words
from worldgen.text.blocks import Block, Paragraph

_SAVED = {"locations": "the locations", "objects": "what stands in generated zones", "defeated": "the defeated bosses"}
_CLEAR = {
    "character": "what the character has explored",
    "cartography tables": "what the cartography tables show",
    "characters on this computer": "what the characters on this computer have explored",
    "generated zones": "the generated zones, which is more than anyone has seen",
}


def fog_info(context: Context) -> FogInfo | None:
    """Return what a context's fog leaves clear, and how much of the world that is."""
    if not (fog := context.fog):
        return None
    clear = _CLEAR.get(fog.source) or f"{words.round_length(fog.radius_m)} around the start"
    amount = f"{fog.area_ha:,.{2 if fog.area_ha < 100 else 0}f} ha"
    if fog.share == 1:
        text = f"Fog hides nothing. It leaves {clear} clear, and that is the whole world: {amount}."
    else:
        of_world = "under 0.1" if fog.share < 0.001 else f"{min(100 * fog.share, 99.9):.1f}"
        text = f"Fog hides everything except {clear}: {amount}, or {of_world} % of the world."
    return FogInfo(fog.source, fog.area_ha, fog.share, (*fog.centre, fog.radius_m), clear, text)


def seed_line(seed: SeedInfo, *, is_modded: bool = False) -> str:
    """Return the line that names a world."""
    remark = ", with a changed variant table" if is_modded else ""
    return f'Seed "{seed.text}", integer {seed.value}, world-gen version {seed.worldgen_version}{remark}'


def describe_header(answer: Answer[object, object]) -> Iterator[Block]:
    """Yield the lines with which a command's answer begins."""
    header, save = answer.header, answer.context.save
    if header.seed:
        yield Paragraph(seed_line(header.seed, is_modded=header.changed_variant_table))
    if header.seed and save and header.from_save:
        facts = words.joined([_SAVED[fact] for fact in header.from_save])
        yield Paragraph(f"Saved on day {save.day}: {facts}. All else is predicted from the seed.")
    if header.fog:
        yield Paragraph(header.fog.text)

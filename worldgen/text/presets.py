"""`presets` in words."""

from collections.abc import Iterator

from worldgen.questions.answer import Answer
from worldgen.questions.presets import Presets
from worldgen.seedsearch.query.presets import Preset
from worldgen.text.blocks import Block, Heading, Hint, Paragraph


def describe_preset(preset: Preset) -> Iterator[Block]:
    """Give a preset as the options that it stands for."""
    yield Heading(f"{preset.name}: {preset.summary}")
    for option, texts in (("want", preset.want), ("avoid", preset.avoid), ("prefer", preset.prefer)):
        yield from (Paragraph(f'--{option} "{text}"') for text in texts)


def describe(answer: Answer[object, Presets]) -> Iterator[Block]:
    for preset in answer.result.presets:
        yield from describe_preset(preset)
    yield Heading("To change a preset, copy its options.")
    yield Hint("Run one with: worldgen search --preset NAME --draw")

"""`vegetation` in words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from worldgen.questions.answer import Answer
from worldgen.questions.requests.world import VegetationRequest
from worldgen.text import words
from worldgen.text.accuracy import with_text
from worldgen.text.blocks import Block, Facts, Heading, Note, Table, listed
from worldgen.vegetation.zone import ZoneVegetation


def with_sentences(answer: Answer[object, ZoneVegetation]) -> ZoneVegetation:
    return replace(answer.result, measured=with_text(answer.result.measured))


def describe(answer: Answer[VegetationRequest, ZoneVegetation]) -> Iterator[Block]:
    """Count the plants and rocks, and name those that could grow but do not."""
    zone, counts = answer.result, Counter[tuple[str, str, str]]()
    for growth in zone.entries:
        counts[growth.name, growth.kind, growth.source] += growth.count
    where = words.labelled_position(answer.request.x, answer.request.z)
    yield Heading(f"Zone {zone.zone[0]} {zone.zone[1]}, which holds {where}")
    if rows := [(*key, str(count)) for key, count in counts.most_common() if count]:
        yield Table(("Name", "Kind", "From", ">Left" if zone.is_saved else ">About"), rows)
    present = {row[0] for row in rows}
    lacking = listed(
        "None left" if zone.is_saved else "Could grow here", (it for it, _, _ in counts if it not in present)
    )
    for source in dict.fromkeys(change.source for change in zone.removed):
        lacking += listed(f"Removed by {source}", (change.name for change in zone.removed if change.source == source))
    if lacking:
        yield Facts(lacking)
    how = "as saved." if zone.is_saved else f"predicted. {zone.measured.text}"
    yield Note(f"What can grow here is exact. Counts and positions are {how}")

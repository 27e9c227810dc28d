"""How well predicted plants and rocks agreed with real saves, in words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from worldgen.text.blocks import Note
from worldgen.vegetation.accuracy import Accuracy


def with_text(accuracy: Accuracy) -> Accuracy:
    if accuracy.found is None or accuracy.true is None:
        seen = f"Real saves had only {accuracy.objects}, of which {accuracy.matched} matched"
        return replace(
            accuracy, text=f"{seen if accuracy.objects else 'No real save had these'}, so the accuracy is unknown."
        )
    text = (
        f"Real saves had {accuracy.objects:,}, and {accuracy.found:.0%} of them were predicted to 2 cm. "
        f"Of the predicted ones, {accuracy.true:.0%} were really there."
    )
    return replace(accuracy, text=text + ("" if accuracy.covers_all else " No save had variants or later biomes."))


def accuracy_notes(accuracies: Iterable[Accuracy]) -> Iterator[Note]:
    """Yield a note for each predicted resource. Those with the same text share one."""
    by_text = defaultdict(list)
    for accuracy in accuracies:
        by_text[accuracy.text].append(accuracy.name)
    return (Note(f"{', '.join(names)}: predicted. {text}") for text, names in by_text.items())

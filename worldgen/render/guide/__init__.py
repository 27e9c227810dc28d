"""The field guide as a picture: that of one world, or a poster of all variants."""

from typing import Any

from worldgen.questions.answer import Answer
from worldgen.questions.variant_table import VariantRules
from worldgen.render.marks import Picture


def guide_picture(answer: Answer[Any, Any], *, show_seed: bool = False) -> Picture:
    """Draw what `variants` or `variant_table` gave. Under fog, the seed is left out unless it is to be shown."""
    if isinstance(answer.result, VariantRules):
        from worldgen.render.guide.poster import poster

        return poster(answer.result.variants, answer.context.table)
    from worldgen.render.guide.world_guide import world_guide  # A poster needs no kernel.

    return world_guide(answer, show_seed=show_seed)

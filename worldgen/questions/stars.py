"""`stars`: statistical tests of star rates. scipy is loaded only once a tally has been read."""

from worldgen.context.context import Context
from worldgen.questions.requests.checks import StarsRequest
from worldgen.spawn.star_reports import StarReport, TallyReport
from worldgen.spawn.tally import read_tally


def answer(context: Context, request: StarsRequest) -> StarReport | TallyReport:
    if (observed := request.observed) is not None:
        tally = read_tally(observed, context.table) if isinstance(observed, str) else observed
        from worldgen.spawn.multiplier_fits import fit_tally

        return fit_tally(tally, context.settings, context.table)
    if save := context.save:
        from worldgen.saves.wild_objects import wild_creatures
        from worldgen.spawn.saved_stars_check import check_creatures

        creatures, left_out = wild_creatures(save.data.objects)
        clear = [it for it in creatures if context.known.are_spawns_known(*it.spawned_at[::2])]
        left_out["under the fog or next to it"] = len(creatures) - len(clear)
        return check_creatures(context.stages, clear, left_out, context.settings, with_variants=save.saved_by_1_0)
    from worldgen.spawn.star_checks import check_rolls

    return check_rolls(request.samples, context.settings, request.rng_seed, context.table)

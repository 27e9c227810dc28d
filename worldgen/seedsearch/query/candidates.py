"""The game builds only one of a trader's candidates, so one and the same must meet all that is asked of the trader."""

import functools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from worldgen.game.catalogue import resolve_types
from worldgen.seedsearch.query.conditions import Condition
from worldgen.seedsearch.query.preferences import Preference
from worldgen.seedsearch.query.terms import ChosenCandidates
from worldgen.seedsearch.query.world_protocol import WorldLike

_Standing = tuple[float, float, float]  # The unmet conditions, their shortfall, and minus the shares. Lower is better.


def _names_in(wish: Condition | Preference) -> set[str]:
    terms = wish.terms if isinstance(wish, Condition) else (wish.term,)
    return {name for term in terms for name in term.names_with_candidates}


def shared_names(wishes: Iterable[Condition | Preference]) -> list[str]:
    """Return the names with candidates that several wanted conditions or preferences depend on."""
    return sorted(name for name, count in Counter(n for it in wishes for n in _names_in(it)).items() if count > 1)


def condition_with(condition: Condition, chosen: ChosenCandidates) -> Condition:
    return replace(condition, terms=tuple(term.with_candidates(chosen) for term in condition.terms))


def preference_with(preference: Preference, chosen: ChosenCandidates) -> Preference:
    return Preference(preference.term.with_candidates(chosen))


def _best_choice(
    choices: Sequence[ChosenCandidates],
    standing: Callable[[ChosenCandidates], _Standing],
    chosen: ChosenCandidates = (),
    best: tuple[_Standing, ChosenCandidates] = ((math.inf, 0.0, 0.0), ()),
) -> tuple[_Standing, ChosenCandidates]:
    """A name that is not chosen yet has all its candidates, so choosing it can only make the standing worse."""
    longer = ((*chosen, one) for one in sorted(choices[len(chosen)], key=lambda one: math.hypot(*one[1])))
    for bound, further in sorted(((standing(it), it) for it in longer), key=lambda pair: pair[0]):
        if bound >= best[0]:
            break
        best = (bound, further) if len(further) == len(choices) else _best_choice(choices, standing, further, best)
    return best


def best_candidates(want: Sequence[Condition], prefer: Sequence[Preference], world: WorldLike) -> ChosenCandidates:
    """Return the candidate of each shared name with the fewest and nearest misses, and then the highest score."""
    found = {name: world.locations(resolve_types(name)) for name in shared_names([*want, *prefer])}
    choices = [tuple((name, (it.x, it.z)) for it in locations) for name, locations in found.items() if locations]
    want, prefer = (
        [it for it in want if _names_in(it) & set(found)],
        [it for it in prefer if _names_in(it) & set(found)],
    )

    def standing(chosen: ChosenCandidates, *, measuring: bool) -> _Standing:
        unmet = [it for it in (condition_with(it, chosen) for it in want) if not it.is_met(world)]
        shortfall = sum(it.shortfall(world).ratio for it in unmet if measuring)
        return len(unmet), shortfall, -math.fsum(preference_with(it, chosen).share(world) for it in prefer)

    if not choices:
        return ()
    (unmet, _, _), chosen = _best_choice(choices, functools.partial(standing, measuring=False))
    # Measuring a miss takes time, and is needed only if every choice has one.
    return _best_choice(choices, functools.partial(standing, measuring=True))[1] if unmet else chosen

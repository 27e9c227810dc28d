"""What a variant is good for, how to recognise it, and how much it changes, in a player's words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec import structs

from worldgen.base.names import counted, plural
from worldgen.game.biomes import Biome
from worldgen.game.dangers import HARMLESS
from worldgen.game.tables.weather import weather_shares, weather_words
from worldgen.guide.amounts import Amount
from worldgen.guide.entries import GuideEntry
from worldgen.guide.uses import SEEN_A_HECTARE, Purpose, Use, ratio_of
from worldgen.text import words
from worldgen.text.blocks import Block, Facts, Table

_Entry = TypeVar("_Entry", bound=GuideEntry)
_MOST_NAMED = 3
_SIGNS = "Signs"
_PHRASES: dict[Purpose, str] = {
    "taming starred": "taming starred {}",
    "taming": "taming {}",
    "farming": "farming {}",
    "mining": "mining {}",
    "hunting": "hunting {}",
    "hunting starred": "hunting starred {}",
    "exploring": "exploring {}",
    "avoiding": "keeping clear of {}",
    "scenery": "scenery: {}",
    "views": "open views, with few {}",
    "danger": "danger: {}",
}


def _by_purpose(uses: Iterable[Use]) -> dict[Purpose, list[Use]]:
    grouped: dict[Purpose, list[Use]] = {}
    for use in uses:
        grouped.setdefault(use.purpose, []).append(use)
    return grouped


def _subjects(uses: Sequence[Use]) -> list[str]:
    return list(dict.fromkeys(use.subject for use in uses))[:_MOST_NAMED]


def _phrase(purpose: Purpose, uses: Sequence[Use]) -> str:
    return _PHRASES[purpose].format(words.joined(_subjects(uses)))


def good_for(uses: Sequence[Use], *, with_danger: bool = True) -> tuple[str, ...]:
    """Return a few words for each purpose, the best first. Taming a creature with stars includes taming it."""
    starred = {(use.purpose.removesuffix(" starred"), use.name) for use in uses if use.amount is None}
    kept = (use for use in uses if use.purpose != "taming" or (use.purpose, use.name) not in starred)
    return tuple(_phrase(*group) for group in _by_purpose(kept).items() if with_danger or group[0] != "danger")


def _evidence(use: Use, entry: GuideEntry, here: Mapping[str, int], *, with_name: bool) -> str:
    if not (amount := use.amount):
        return f"{words.odds(entry.star_odds[2])} have two stars, against {words.odds(entry.plain_star_odds[2])}"
    count = here.get(amount.name, amount.with_variant) if amount.kind == "location" else amount.with_variant
    name = f" {amount.name if count == 1 else plural(amount.name)}" * (with_name or use.subject != plural(use.name))
    if amount.kind == "location" and amount.name in here:
        return f"{count}{name} added here"
    if not count:
        return f"no{name or 'ne'}, against {words.figure(amount.without_variant)} {amount.unit}"
    usual = words.figure(amount.without_variant) if amount.without_variant else "none"
    return f"{words.figure(count)}{name} {amount.unit}, against {usual}"


def reasons(uses: Sequence[Use], entries: Iterable[GuideEntry], here: Mapping[str, int]) -> list[str]:
    """Return a sentence for each purpose but danger, with its figures. `here` has the locations that an area got."""
    by_name, sentences = {entry.name: entry for entry in entries}, []
    for purpose, group in _by_purpose(use for use in uses if use.purpose != "danger").items():
        shown = [
            max(
                (use for use in group if use.subject == subject),
                key=lambda use: use.amount.with_variant if use.amount else 0,
            )
            for subject in _subjects(group)
        ]
        facts = dict.fromkeys(_evidence(use, by_name[use.variant], here, with_name=bool(shown[1:])) for use in shown)
        sentences.append(f"{words.capitalised(_phrase(purpose, group))} ({'; '.join(facts)})")
    return sentences


def dangers(uses: Sequence[Use]) -> list[str]:
    """Return what makes a place more dangerous than its biome."""
    met = [
        f"{'more ' * bool(it.amount.without_variant)}{plural(it.name)}{f' {it.amount.when}' * bool(it.amount.when)}"
        for it in uses
        if it.purpose == "danger" and it.amount
    ]
    has_starred = any(use.amount is None and use.name not in HARMLESS for use in uses)
    return [*dict.fromkeys(met), *["starred enemies"] * has_starred]


def danger_text(uses: Sequence[Use]) -> str:
    """Return a sentence of warning, or nothing."""
    return f"Beware of {words.joined(found)}." if (found := dangers(uses)) else ""


def _sign(amount: Amount) -> str | None:
    ratio = ratio_of(amount)
    if amount.kind == "creature":
        return "Has" if not (amount.without_variant or amount.when) else None
    if max(amount.with_variant, amount.without_variant) < SEEN_A_HECTARE or 0.6 < ratio < 1.5:
        return None
    if ratio > 1:
        return "Has" if not amount.without_variant else "Far more" if ratio >= 3 else "More"
    return "No" if not ratio else "Hardly any" if ratio < 0.15 else "Fewer"


def telling_amounts(entry: GuideEntry) -> list[Amount]:
    """Return the amounts of an entry's main biome, but for those that its area lacks."""
    lost = {use.name for use in entry.lost_uses}
    return [it for it in entry.amounts if it.biome == entry.main_biome and it.name not in lost]


def no_use_text(entry: GuideEntry) -> str:
    return "Nothing on this area" if entry.lost_uses else "Nothing that a player would notice"


def recognise(entry: GuideEntry) -> str:
    """Return what tells a variant from its biome, to a player who stands in it."""
    amounts = telling_amounts(entry)
    amounts.sort(key=lambda it: (it.kind == "creature", -abs(it.with_variant - it.without_variant)))
    sentences = []
    for sign in ("Has", "Far more", "More", "No", "Hardly any", "Fewer"):
        if names := list(dict.fromkeys(plural(it.name) for it in amounts if _sign(it) == sign)):
            listed = words.joined(names[: _MOST_NAMED + 1])
            sentences.append(f"{sign} {listed.replace(' and ', ' or ') if sign == 'No' else listed}.")
    usual = weather_shares(Biome.from_name(entry.main_biome), ())
    if blocked := [weather_words(name) for name in usual if name in entry.blocked_weather]:
        sentences.append(f"Never {' or '.join(blocked)}.")
    if sentences or not entry.sampled_worlds:
        return " ".join(sentences) or "Unknown."
    differs = " Only the numbers of its creatures differ." * any(it.kind == "creature" for it in amounts)
    return f"It looks like plain {entry.main_biome}.{differs}"


def _summary(entry: GuideEntry) -> Iterator[tuple[str, str]]:
    if not entry.sampled_worlds:
        yield "Good for", "Unknown: no area of the sampled worlds fits its rule, so nothing could be measured."
        return
    for number, reason in enumerate(reasons(entry.uses, [entry], {}) or [no_use_text(entry)]):
        yield "" if number else "Good for", f"{reason}."
    if lost := good_for(entry.lost_uses, with_danger=False):
        yield "Not here", f"{words.capitalised('; '.join(lost))}."
    if found := dangers(entry.uses):
        yield "Danger", f"{words.capitalised(words.joined(found))}."
    if entry.star_multiplier != 1 and not entry.starred:
        yield "Stars", f"Its ×{entry.star_multiplier:g} is wasted: nothing that spawns there in the open gets stars."
    yield _SIGNS, recognise(entry)


def _amount_table(entry: GuideEntry) -> Iterator[tuple[str, ...]]:
    has_biomes = any(amount.biome != entry.main_biome for amount in entry.amounts)
    for stars in (1, 2) if entry.star_multiplier != 1 and entry.starred else ():
        odds = entry.star_odds[stars], entry.plain_star_odds[stars]
        yield f"Chance of {counted(stars, 'star')}", *map(words.odds, odds)
    for it in entry.amounts:
        label = ", ".join(filter(None, [f"{plural(it.name)} {it.unit}", it.when, f"in {it.biome}" * has_biomes]))
        yield label, words.figure(it.with_variant), words.figure(it.without_variant)


def with_guide_words(entry: _Entry) -> _Entry:
    rows = tuple(_amount_table(entry))
    return structs.replace(
        entry,
        good_for=good_for(entry.uses),
        recognise=recognise(entry),
        summary=tuple(_summary(entry)),
        amount_table=rows and (("How much", ">With it", ">Without"), *rows),
    )


def describe_entry(entry: GuideEntry, *, is_alone: bool = True) -> Iterator[Block]:
    """A variant's signs are left out where it shares an area, since the others can change those."""
    entry = with_guide_words(entry)
    yield Facts([row for row in entry.summary if is_alone or row[0] != _SIGNS])
    if entry.amount_table:
        yield Table(entry.amount_table[0], entry.amount_table[1:])


def method_text(entries: Iterable[GuideEntry]) -> str:
    """Return how far some entries can be trusted."""
    counts = sorted({entry.sampled_worlds for entry in entries} - {0})
    worlds = f" of {' or '.join(map(str, counts))} worlds" * bool(counts)
    return (
        f"Amounts are statistical: means{worlds}, with one variant alone and on the same land without it. "
        "Creatures are counted as if you killed each at once. What a variant is good for is model-labelled."
    )

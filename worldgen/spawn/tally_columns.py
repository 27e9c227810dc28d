"""What a tally's heading row says each column holds. Runs without numba."""

import re

from worldgen.base.names import normalised
from worldgen.base.table_reader import Column

# A column that is a number holds the count of kills with that many stars.
CREATURE, STARS, COUNT = "creature", "stars", "count"
TOTAL = "_total"  # The sum of a row's counts, or of all so far.
LABEL, NOTES = "_label", "_notes"  # Plainly no kills. A label is often a number, and notes are usually words.
ROW_NUMBER, UNKNOWN = "_row number", "_unknown"

_WORDS = {
    CREATURE: "creature creatures mob monster name",
    STARS: "stars star",
    COUNT: "count counts kills killed killcount amount quantity qty number tally",
    TOTAL: "total sum",
    LABEL: "label day date time when run trip session id index row line x y z sector zone seed share percent %",
    NOTES: "note notes comment comments remark remarks place location where biome variant world player weapon",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_ROW_NUMBER_WORDS = ("", "#", "no", "no.", "nr", "nr.", "number")
_SPELT_OUT = {"no": 0, "zero": 0, "one": 1, "two": 2}


def _role(heading: str) -> Column:
    word = re.sub(r"\((kills|count)\)$", "", normalised(heading))
    if word.startswith(("2", "two")):  # `2+ stars` is as good as two, but `1+ stars` is not one.
        word = word.replace("+", "")
    if stars := re.fullmatch(r"([0-9]|no|zero|one|two)(?:stars?|[*★⭐])|([*★⭐]{1,2})", word):
        return len(stars[2]) if stars[2] else int(_SPELT_OUT.get(stars[1], stars[1]))
    return _ROLES.get(word.strip("*:#"), UNKNOWN)


def roles_of(headings: list[str]) -> tuple[Column, ...]:
    """Return the role of each column, or none if these cells are no heading row."""
    roles = [
        ROW_NUMBER if normalised(headings[0]) in _ROW_NUMBER_WORDS else _role(headings[0]),
        *map(_role, headings[1:]),
    ]
    by_stars = [index for index, role in enumerate(roles) if isinstance(role, int)]
    if len(by_stars) > 1 and 0 in roles:
        roles = [TOTAL if role == COUNT else UNKNOWN if role == STARS else role for role in roles]
        if CREATURE not in roles and by_stars[0]:
            roles[by_stars[0] - 1] = CREATURE
    elif STARS in roles:
        roles = [UNKNOWN if isinstance(role, int) or (role == TOTAL and COUNT not in roles) else role for role in roles]
    else:
        return ()
    # Beside a column named `creature`, one named `name` is something else.
    named = {normalised(heading) for heading in headings} & {CREATURE, COUNT}
    roles = [UNKNOWN if r in named and normalised(h) != r else r for r, h in zip(roles, headings, strict=True)]
    return tuple(roles) if CREATURE in roles else ()

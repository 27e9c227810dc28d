"""Arguments for every question, found from the names of its parameters."""

from msgspec import structs

from worldgen.questions.requests import all_questions

# Each of these is asked with the others of its row, if the question takes them all.
_CASES = (
    {},
    {
        "name": [
            "tin",
            "Silver Vein",
            "Haldor",
            "Bonemass",
            "Eikthyr",
            "Swamp",
            "Dark Meadows",
            "Greydwarf",
            "Troll Cave",
        ]
    },
    {"creature": ["greydwarf"]},
    {"creature": ["wolf"]},
    {"creature": ["troll"], "from": ["300 300"]},
    {"text": ["copper"]},
    {"type": ["all"]},
    {"name": ["tin"], "from": ["2500 2500"]},
    {"name": ["copper"], "x": ["0"], "z": ["0"], "radius": ["3000"]},
    {"x": ["100"], "z": ["100"]},
    {"x": ["3000"], "z": ["-2500"]},
    {"x": ["3000"], "z": ["-2500"], "ship": ["none"]},
    {"x": ["0"], "z": ["0"], "from": ["3000 -2500"]},
    {"x": ["600"], "z": ["-500"], "via": ["Eikthyr", "-500,400"], "any_order": ["1"], "day": ["6"], "turns": ["1"]},
    {"on_foot": ["1"]},
)


def world_questions():
    """Return each question about a world with each case that fits it. A question that none fits fails here."""
    found = []
    for name, request in all_questions().items():
        if not (request.tells_of_world and request.is_served):
            continue
        fields = structs.fields(request)
        taken, needed = {it.encode_name for it in fields}, {it.encode_name for it in fields if it.required}
        cases = [case for case in _CASES if needed <= case.keys() <= taken]
        cases = [case for case in cases if name != "find" or "name" in case]
        cases = [case for case in cases if name != "route" or ("x" in case) != ("name" in case)]
        assert cases, f"add a case with the parameters of {name}"
        found += [(name, case) for case in cases]
    return found


def case_id(value):
    return value if isinstance(value, str) else "-".join(values[0] for values in value.values())

import pytest
from hypothesis import example, given, strategies as st

from worldgen import InputError
from worldgen.game.positions import parse_position

TENTHS = st.integers(-200_000, 200_000).map(lambda tenths: tenths / 10)
FORMS = ["{x} {z}", "{x}, {z}", "{x},{z}", "({x}; {z})", "x {x}, z {z}", "Z={z} X={x}", " {x}\t{z} ", "{x} m / {z} m"]


@given(TENTHS, TENTHS, st.sampled_from(FORMS), st.sampled_from("-−"), st.sampled_from(".,"))
def test_a_position_as_people_write_it(x, z, form, minus, point):
    written = {name: str(value).replace("-", minus) for name, value in (("x", x), ("z", z))}
    if form != "{x},{z}":
        written = {name: text.replace(".", point) for name, text in written.items()}
    assert parse_position(form.format(**written)) == (x, z)


@pytest.mark.parametrize("text", ["1,200 -800", "1 2 3", "1,2,3", "x 1 y 2", "5", "1 2000000", "1-2 3", "1.2.3 4"])
def test_the_ambiguous_is_refused(text):
    with pytest.raises(InputError):
        parse_position(text)


@pytest.mark.parametrize("text", ["", "silver", "Crypt2", "x"])
def test_a_name_is_no_position(text):
    assert parse_position(text) is None


@given(st.text("-+.,;0129 xzym()\n", max_size=12))
@example("(1; -2.9)")
def test_any_text_is_a_position_in_range_or_refused_in_one_line(text):
    try:
        position = parse_position(text)
    except InputError as error:
        assert text != "(1; -2.9)"
        assert "\n" not in str(error)
    else:
        assert position is None or max(map(abs, position)) <= 1e6

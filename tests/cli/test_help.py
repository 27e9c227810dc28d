import re

import click
import pytest

from worldgen.cli import worldgen

NAMES = worldgen.list_commands(click.Context(worldgen))


def sections(text):
    return dict(re.findall(r"(?m)^(\w[\w ]+):\n((?:  .*\n)+)", text))


def flags(section):
    return re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", section)


def test_the_help_leads_with_six_commands_and_names_every_other_once(cli):
    text = cli("--help").out
    found = sections(text)
    main = re.findall(r"(?m)^  (\w+)  +\w", found["Main commands"])
    others = ", ".join(re.findall(r"(?m)\w  +(.+)", found["Other commands"])).split(", ")
    assert list(found) == ["Main commands", "Other commands", "Options"]
    assert main == ["serve", "map", "variants", "find", "route", "search"]
    assert sorted(main + others) == sorted(NAMES)
    assert len(text.splitlines()) < 30  # So that the main commands are still on a new terminal's screen.


@pytest.mark.parametrize("name", NAMES)
def test_a_commands_help_has_each_option_once_and_those_for_experts_last(cli, name):
    found, command = sections(cli(name, "--help").out), worldgen.get_command(click.Context(worldgen), name)
    everyday, for_experts = flags(found["Options"]), flags(found.get("Options for experts", ""))
    offered = [it for it in command.params if isinstance(it, click.Option) and not it.hidden]
    assert len({*everyday, *for_experts}) == len(everyday + for_experts) == len(offered) + 1  # With --help.
    assert list(found)[-1] == ("Options for experts" if for_experts else "Options")
    assert not {"--seed", "--world", "--fog", "--output"} & set(for_experts)
    assert not {"--seed-int", "--worldgen-version", "--variant-table", "--json", "--scheduler"} & set(everyday)

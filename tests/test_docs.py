"""The examples in the manual run as written."""

import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest
from save_writer import character, explored_cells, fresh_locations, village

import worldgen

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("docs/*.md"))}
# These need a cluster or a browser, and have tests of their own.
NOT_RUN = ("--scheduler", "worldgen serve")


def blocks(language):
    return [
        pytest.param(block, id=f"{path.name}-{number}")
        for path, text in PAGES.items()
        for number, block in enumerate(re.findall(rf"(?s)```{language}\n(.*?)```", text), 1)
        if language == "python" or commands(block)
    ]


def commands(block):
    found = re.findall(r"(?m)^(worldgen .*)", block)
    return [shlex.split(line, comments=True)[1:] for line in found if not any(word in line for word in NOT_RUN)]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A home folder with the played world Midgard."""
    home = tmp_path_factory.mktemp("home")
    played = replace(village(), seed="Yggdrasil", locations=fresh_locations(worldgen.World("Yggdrasil")))
    played.write(home / ".config/unity3d/IronGate/Valheim/worlds_local")
    return home


@pytest.mark.parametrize("block", blocks("sh"))
def test_commands(block, cli, tmp_path, monkeypatch, home):
    monkeypatch.setattr(Path, "home", lambda: home)
    (tmp_path / "ragna.fch").write_bytes(character({7: (explored_cells((0, 0, 900)),) * 2}))
    (tmp_path / "kills.csv").write_text(re.search(r"(?s)```csv\n(.*?)```", PAGES[ROOT / "docs/spawns.md"])[1])
    (tmp_path / "haunted.json").write_text(re.search(r"(?s)```json\n(.*?)```", PAGES[ROOT / "docs/variants.md"])[1])
    for arguments in commands(block):
        outcome = cli(*arguments)
        assert (outcome.status, bool(outcome.out)) == (0, True), (arguments, outcome.err)


@pytest.mark.parametrize("block", blocks("python"))
def test_python(block, tmp_path, monkeypatch, capsys, home):
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.chdir(tmp_path)
    exec(block, {})
    printed = capsys.readouterr().out
    assert printed or any(tmp_path.iterdir())
    assert all(promise in printed for promise in re.findall(r"print\(.*\)  # (.*)", block))


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r'(?:\]\(|src=")([\w./-]*)#?([\w-]*)[)"]', text):
            linked = (path.parent / (target or path.name)).resolve()
            assert linked.exists(), (path.name, target)
            headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(linked, ""))
            assert not anchor or anchor in (re.sub(r"[^\w ]", "", h).lower().replace(" ", "-") for h in headings), (
                anchor
            )


def test_every_public_name_exists_and_is_documented():
    manual = "".join(PAGES.values())
    assert [
        name for name in worldgen.__all__ if not (getattr(worldgen, name) and re.search(rf"\b{name}\b", manual))
    ] == []


def test_every_command_is_documented_and_completes(cli, monkeypatch, capsys):
    listed = re.findall(r"(?m)^  ([a-z]+)  ", cli("--help").out)
    assert len(listed) == 27
    assert all(re.search(rf"(?m)^## .*\b{name}\b", PAGES[ROOT / "docs/commands.md"]) for name in listed)
    assert "_WORLDGEN_COMPLETE=zsh_complete" in cli("completion", "zsh").out
    for name, value in (("_WORLDGEN_COMPLETE", "bash_complete"), ("COMP_WORDS", "worldgen st"), ("COMP_CWORD", "1")):
        monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit):
        cli()
    assert capsys.readouterr().out.split() == ["plain,stars", "plain,stability"]

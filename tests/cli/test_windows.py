"""What Windows and its shells do differently, as far as it can be shown anywhere."""

import errno
import io
import sys

import pytest
from save_writer import village

from worldgen.cli import run


def test_paths_as_powershell_passes_them(cli, tmp_path, home, monkeypatch):
    village().write(home / "My Saves")
    monkeypatch.setenv("USERPROFILE", str(home))
    for typed in ("~\\My Saves", "%USERPROFILE%\\My Saves", f'{home / "My Saves"}"'):
        assert len(cli("worlds", "--save-dir", typed, "--json").json["worlds"]) == 1
    assert len(cli("worlds", "--save-dir", f'{home / "My Saves"}" --json').json["worlds"]) == 1
    assert cli("variants", "--write-table", "~").status == 0
    assert ((home / "variants.json").exists(), (tmp_path / "~").exists()) == (True, False)
    assert [cli("seed", text, "--json").json["seed"]["text"] for text in ("~", 'a" b')] == ["~", 'a" b']


@pytest.mark.parametrize("arguments", [["variants"], ["variants", "--json"], ["--help"], []])
def test_a_closed_pipe_is_silent(capsys, monkeypatch, arguments):
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", ClosedPipe())
    assert (run(arguments), capsys.readouterr().err) == (0, "")


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (ImportError("DLL load failed while importing _typeconv: The module could not be found."), "Visual C++"),
        (OSError("Could not find/load shared object file 'llvmlite.dll' from resource location"), "Visual C++"),
        (MemoryError(), "out of memory"),
        (RuntimeError("can't start new thread"), "out of memory"),
    ],
)
def test_a_fault_of_the_computer_is_one_line(cli, monkeypatch, error, words):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr("worldgen.context.context.open_stages", fail)
    assert cli("variants", "--seed", "a").refused(words)

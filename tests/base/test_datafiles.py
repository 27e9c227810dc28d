from worldgen.base import datafiles


def test_what_editors_leave_behind_is_no_table(tmp_path, monkeypatch):
    for name in ("noise.json", "piece-costs.json", ".#noise.json", "._noise.json", "noise.json~", "README.md"):
        (tmp_path / name).touch()
    monkeypatch.setattr(datafiles.resources, "files", lambda package: tmp_path)
    assert sorted(datafiles.table_names()) == ["noise.json", "piece-costs.json"]

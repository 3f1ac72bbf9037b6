from pathlib import Path

import pytest

from groundrules.engine.base import caching
from groundrules.engine.registry.bundled import parsed_once, registry_data, registry_folder
from groundrules.engine.syntax import yaml_reader
from groundrules.engine.syntax.yaml_tree import parse_yaml

NAMES = sorted(file.relative_to(registry_folder()).as_posix() for file in registry_folder().rglob("*.yml"))


@pytest.mark.parametrize("name", NAMES)
def test_the_quick_reader_agrees_with_the_full_one(name):
    parsed = parse_yaml((registry_folder() / name).read_text(encoding="utf-8"))
    assert registry_data(name) == parsed.root.plain()


def test_parsed_data_is_kept_by_its_content(tmp_path, monkeypatch):
    monkeypatch.setenv("GROUNDRULES_CACHE_DIR", str(tmp_path))
    assert parsed_once({"a": "size: 1"}) == {"a": {"size": 1}}
    assert parsed_once({"a": "size: 2"}) == {"a": {"size": 2}}
    monkeypatch.setattr(yaml_reader, "trusted_yaml", None)
    assert parsed_once({"a": "size: 1"}) == {"a": {"size": 1}}


@pytest.mark.parametrize("damage", [lambda kept: kept[:-3], lambda kept: kept.replace(b":1}", b":7}")])
def test_a_damaged_cache_changes_no_data(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("GROUNDRULES_CACHE_DIR", str(tmp_path))
    parsed_once({"a": "size: 1"})
    [file] = (tmp_path / "bundled").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert parsed_once({"a": "size: 1"}) == {"a": {"size": 1}}


def test_a_cache_that_cannot_be_written_changes_no_data(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GROUNDRULES_CACHE_DIR", str(tmp_path / "file"))
    assert parsed_once({"a": "size: 1"}) == {"a": {"size": 1}}


def raising(*_, **__):
    raise RuntimeError("could not determine the home directory")


@pytest.mark.parametrize("usual_folder", [raising, lambda *_, **__: Path("~/.cache")])
def test_with_no_home_folder_nothing_is_kept(tmp_path, monkeypatch, usual_folder):
    monkeypatch.delenv("GROUNDRULES_CACHE_DIR")
    monkeypatch.setattr(caching, "user_cache_path", usual_folder)
    monkeypatch.chdir(tmp_path)
    assert parsed_once({"a": "size: 1"}) == {"a": {"size": 1}}
    assert list(tmp_path.iterdir()) == []

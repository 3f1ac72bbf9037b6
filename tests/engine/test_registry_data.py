import pytest

from groundrules.engine.registry.bundled import registry_data, registry_folder
from groundrules.engine.syntax.yaml_tree import parse_yaml

NAMES = sorted(file.relative_to(registry_folder()).as_posix() for file in registry_folder().rglob("*.yml"))


@pytest.mark.parametrize("name", NAMES)
def test_the_quick_reader_agrees_with_the_full_one(name):
    parsed = parse_yaml((registry_folder() / name).read_text(encoding="utf-8"))
    assert registry_data(name) == parsed.root.plain()

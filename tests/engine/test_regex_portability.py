"""Before Python 3.11.5, `(?:a|bc)*+` keeps what a failed round read. `(?>a|bc)*+` means the same, and is right."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MARK = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\((?:\?>)?|\)((?:[*+?]|\{[\d,]+\})\+)?")


def has_plain_possessive_group(pattern):
    opened = []
    for mark in MARK.finditer(pattern):
        if mark[0].startswith("("):
            opened.append(mark[0])
        elif mark[0].startswith(")") and opened and opened.pop() == "(" and mark[1]:
            return True
    return False


@pytest.mark.parametrize(
    ("pattern", "is_plain"),
    [("(?:a|bc)*+", True), ("(?>(a)++b)", True), ("(?>a|(bc))*+", False), (r"(a)*[)]\)*+", False)],
)
def test_such_a_group_is_noticed(pattern, is_plain):
    assert has_plain_possessive_group(pattern) == is_plain


def test_each_possessive_group_of_the_source_is_atomic():
    files = [file for package in ("cli", "engine", "server") for file in (ROOT / package).rglob("*.py")]
    assert files
    assert not [
        (file.name, node.lineno)
        for file in files
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Constant) and has_plain_possessive_group(str(node.value))
    ]

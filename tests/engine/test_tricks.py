"""Where a library is bent for speed, a release that no longer bends must cost only the speed."""

import subprocess
import sys

from groundrules.engine.base import regex


def test_matches_are_the_same_without_byte_offsets(monkeypatch):
    expected = [(2, 4), (7, 9)]
    assert list(regex.find_all("bé", "é bé 界 bé")) == expected
    monkeypatch.setattr(regex, "_counts_in_bytes", lambda: False)
    assert list(regex.find_all("bé", "é bé 界 bé")) == expected


def test_the_protocol_types_work_when_the_lent_methods_do_not():
    program = """
from groundrules.server.lsp import startup
startup._equal = lambda *_: False
startup.import_protocol_types()
from lsprotocol.types import Location
print(Location("a", None) == Location("a", None))"""
    assert (
        subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout.strip()
        == b"True"
    )

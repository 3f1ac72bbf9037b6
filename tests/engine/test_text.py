"""Blanking keeps every offset and line."""

import pytest

from groundrules.engine.base.text import Span, blank


@pytest.mark.parametrize("hidden", ["ab?", "日本語", "😀\u0301\u2028", "\t\0\r", "\ud83d\ude00\udc80"])
def test_each_code_point_becomes_one_space(hidden):
    assert blank(f"é{hidden}\n{hidden}é", [Span(1, 8)]) == "é   \n   é"


def test_spans_may_overlap_and_come_in_any_order():
    assert blank("abcdefgh", [Span(6, 7), Span(2, 4), Span(1, 3), Span(2, 3)]) == "a   ef h"

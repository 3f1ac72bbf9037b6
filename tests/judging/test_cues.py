"""Which blocks a cue picks for a model to read."""

import pytest

from groundrules.engine.judging.cues import _cues_in


@pytest.mark.parametrize(
    ("cue", "before", "after"),
    [("stack-claim", "Database:", "postgres"), ("prohibition", "Never", "use `a b`")],
)
def test_a_cue_runs_over_a_line_break_but_not_into_a_heading(cue, before, after):
    def cues(text):
        return [name for _, (name, _) in _cues_in(text)]

    assert cues(f"{before}\n{after}\n") == [cue]
    assert cues(f"{before}\n#{after}\n") == cues(f"a\n# {before}\n#{after}\n#more\n") == []

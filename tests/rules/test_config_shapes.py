"""Any value may stand anywhere in a config file that is being typed."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from groundrules.engine.base.edits import apply_edits
from groundrules.engine.report.building import build_report
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace.workspace import Options, Workspace
from support import write

FILES = [
    *(".claude/settings.json", ".mcp.json", ".claude-plugin/plugin.json", ".claude-plugin/marketplace.json"),
    *(".gemini/settings.json", ".cursor/hooks.json", ".vscode/mcp.json", ".agents/hooks.json"),
    *(".kiro/hooks/a.json", ".github/hooks/a.json", "opencode.json"),
]
FIELDS = "type command args url serverUrl env headers cwd timeout hooks matcher if name source trigger action"
TEXTS = [
    "",
    " ",
    "command",
    "http",
    "bash",
    "Write(a)",
    "a b",
    "./a.sh",
    "${env:A}",
    "mcp__a",
    "http://a.b",
    "$(",
    "\\",
]
LEAVES = st.sampled_from([*TEXTS, None, True, 0, 30, 1.5, [], {}])
VALUES = st.recursive(
    LEAVES,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS.split()), inner, max_size=5)
    ),
    max_leaves=12,
)


def test_no_value_crashes_a_rule_or_gets_a_fix_that_breaks_the_file(tmp_path):
    select = ("configuration", "remote-code-hook", "blanket-permission", "insecure-mcp-url")
    workspace = Workspace(write(tmp_path, dict.fromkeys(FILES, "{}")), Options(select=select))
    analysis = Analysis(workspace)

    @settings(max_examples=30)
    @given(VALUES)
    def check(value):
        table = {"docs": value}
        hooks = {"PreToolUse": [value, {"matcher": value, "hooks": [value]}], "Stop": value}
        data = {"hooks": hooks, "mcpServers": table, "servers": table, "mcp": table, "plugins": [value]}
        text = json.dumps(data | {"permissions": {"allow": [value], "deny": value}, "skills": value})
        for path in FILES:
            workspace.set_buffer(path, text)
        report = build_report(analysis)
        assert report.warnings == ()
        for fix in (finding.fix for finding in report.findings if finding.fix):
            assert json.loads(apply_edits(text, list(fix.edits))) != json.loads(text)

    check()

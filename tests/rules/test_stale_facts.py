import pytest

from support import findings_of, fix_all, flagged

HOLDINGS = (
    {f"test/test_{name}/main.cpp": "" for name in "abcde"}
    | {f"src/glaze/{name}.py": "" for name in ("a", "b", "c", "d", "__init__")}
    | {f"site/{name}/index.md": "" for name in ("en", "de", "fr", "pt-br", "ja", "public")}
    | {f"packages/{name}/package.json": "{}" for name in "abcd"}
    | {
        "test/README.md": "",
        "old/glaze/a.py": "",
        "api/kiln.proto": "service A {}\n// service Old {}\nservice B {}\nservice C {}\n",
        "kiln.sql": "CREATE TABLE a (x);\nCREATE VIRTUAL TABLE b USING fts5(x);\n",
        "compose.yml": "services:\n  db: {}\n  web: {}\n  cache: {}\n",
    }
)


@pytest.mark.parametrize(
    ("text", "stated", "counted"),
    [
        ("The tests are in `test/`, which has {} test suites:", 3, 5),
        ("| Path | Holds |\n|---|---|\n| `test/` | Tests ({} suites; slow) |", 9, 5),
        ("- `src/glaze/` - colours ({} files)", 9, 5),
        ("There are {} Python files in `src/glaze/`.", 2, 5),
        ("`packages/` holds **{}** packages.", 2, 4),
        ("`api/kiln.proto` defines {} services.", 2, 3),
        ("`kiln.sql` has {} tables.", 3, 2),
        ("`compose.yml` has {} services.", 2, 3),
        ("```\n├── src/\n│   └── glaze/  # {} modules\n└── site/\n```", 9, 4),
        ("A docs site with {} languages.\n\nEdit `site/en/` first.", 4, 5),
    ],
)
def test_a_count_that_is_wrong(make, text, stated, counted):
    root = make(HOLDINGS | {"AGENTS.md": text.format(stated)})
    [finding] = findings_of(root, "stale-count")
    assert f"is {counted}, not {stated}" in finding.message
    (root / "AGENTS.md").write_text(text.format(counted), encoding="utf-8")
    assert flagged(root, "stale-count") == []


@pytest.mark.parametrize(
    "text",
    [
        "- `src/glaze/` (4 files)",
        "- `glaze/` (1 files)",
        "- `src/glaze/` (~9 files)",
        "- `src/glaze/` (9+ files)",
        "- `src/glaze/` (2-3 files)",
        "- `src/glaze/` (2 key files)",
        "`src/glaze/` has 2 files that matter.",
        "Update 2 files in `src/glaze/`.",
        "When you touch `src/glaze/`, edit these: 2 files.",
        "Keep `src/glaze/` small (9 files).",
        "`src/glaze/` has 9 plugins.",
        "`src/glaze/` parses code (9 languages).",
        "## Files changed\n\n- `src/glaze/` (2 files)",
        "## Example\n\n- `src/glaze/` (2 files)",
        "It parses 9 languages.\n\nEdit `site/en/` first.",
    ],
)
def test_a_count_that_may_be_right(make, text):
    assert flagged(make(HOLDINGS | {"AGENTS.md": text}), "stale-count") == []


PYTHON = {
    "pyproject.toml": "[tool.ruff]\nline-length = 110\n[tool.pytest.ini_options]\naddopts = '-q'\ntimeout = 8\n",
    "kiln/fire.py": "MAX_HEAT = 1_200\nSOAK = 2 * 60\ndef fire(ramp_steps: int = 6, hold_time: int | None = None): ...\n",
    "kiln/cool.py": "hold_time: int = 3\nfan_speed: int = 2\nspeed = config.get('fan_speed', 7)\n",
}
WEB = {"package.json": {}, ".prettierrc": {"printWidth": 100, "tabWidth": 4}}
OVERRIDDEN = WEB | {".prettierrc": {"printWidth": 100, "overrides": [{"printWidth": 120, "tabWidth": 4}]}}


@pytest.mark.parametrize(
    ("files", "text", "old", "new"),
    [
        (PYTHON, "- **Line length**: {} characters", "90", "110"),
        (PYTHON, "Format to a {}-character line limit.", "90", "110"),
        (PYTHON | WEB, "## Python\n\n- Max line length {}", "90", "110"),
        (PYTHON, "The default test timeout is {}s.", "2", "8"),
        (PYTHON, "`MAX_HEAT = {}` in `kiln/fire.py` guards the elements.", "900", "1_200"),
        (PYTHON, "- `kiln/fire.py`: `MAX_HEAT` ({})", "900", "1_200"),
        (PYTHON, "- `ramp_steps` (default: `{}`): how gently to heat", "4", "6"),
        (PYTHON, "- Test timeout: {}s", "2", "8"),
        (OVERRIDDEN, "Print width: {}", "80", "100"),
        (WEB, "Use {}-space indentation.", "2", "4"),
        ({"Cargo.toml": "", "rustfmt.toml": "max_width = 120\n"}, "Line width: {}", "100", "120"),
    ],
)
def test_a_setting_that_is_wrong(make, files, text, old, new):
    root = make(files | {"AGENTS.md": text.format(old)})
    assert flagged(root, "stale-setting") == [old]
    fix_all(root, "stale-setting")
    assert (root / "AGENTS.md").read_text() == text.format(new)


@pytest.mark.parametrize(
    ("files", "text"),
    [
        (PYTHON, "## Commits\n\n- Line length: 72"),
        (PYTHON, "Prefer a line length of 90."),
        (PYTHON, "SQL has a line length of 90."),
        (PYTHON | {".flake8": "max-line-length = 90\n"}, "Line length: 90"),
        (PYTHON | {"web/package.json": {}}, "Line length: 80"),
        (WEB | {"pyproject.toml": ""}, "Use 2-space indentation."),
        (PYTHON, "The integration test timeout is 60s."),
        (PYTHON, "Set `MAX_HEAT = 900` in `kiln/fire.py` for earthenware."),
        (PYTHON, "`SOAK = 120` in `kiln/fire.py`."),
        (PYTHON, "`MAX_HEAT = 1200` in `kiln/fire.py`."),
        (PYTHON, "- `hold_time` (default: `9`)\n- `fan_speed` (default: `7`)"),
        (PYTHON, "`MAX_HEAT` is 1,200 in `kiln/fire.py`."),
        (PYTHON, "`MAX_HEAT = 0` disables the guard in `kiln/fire.py`."),
        (PYTHON, "Tests start under `MAX_HEAT=900` (see `kiln/fire.py`)."),
        (PYTHON, "The vendor's `ramp_steps` defaults to 4."),
        (PYTHON, "The usual line length of 88 is 110 here."),
        (PYTHON, "Log line length: 200"),
        (OVERRIDDEN, "Use 2-space indentation."),
        ({"package.json": {}, "prettier.config.js": "// printWidth: 120\n"}, "Line width: 80"),
        ({"package.json": {}, "biome.json": {"json": {"formatter": {"lineWidth": 200}}}}, "Line width: 80"),
        ({"pyproject.toml": "[tool.docformatter]\nline-length = 72\n"}, "Line length: 88"),
        (PYTHON, "```\nline-length = 90\n```"),
    ],
)
def test_a_setting_that_may_be_right(make, files, text):
    assert flagged(make(files | {"AGENTS.md": text}), "stale-setting") == []

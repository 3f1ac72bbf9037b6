"""`secret`, its fix, and the masking that keeps values out of all output."""

import json
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundrules.engine.base.secrets import mask
from support import findings_of, fix_all, flagged, made_up_token

TOKEN = made_up_token()
RANDOM = made_up_token("", 32)
HEX = made_up_token("", 32, "0123456789abcdef")


def server(**fields):
    return {"mcpServers": {"orders": fields}}


@pytest.mark.parametrize(
    "token",
    [
        TOKEN,
        made_up_token("github_pat_", 82),
        made_up_token("sk-ant-api03-", 90),
        made_up_token("sk-proj-", 60),
        made_up_token("AKIA", 16, string.ascii_uppercase + "234567"),
        made_up_token("AIza", 35),
        made_up_token("xoxb-4", 40),
        made_up_token("sk_live_", 24),
        made_up_token("hf_", 34, string.ascii_letters),
    ],
    ids=lambda token: token[:6],
)
def test_known_shapes_are_found_and_never_shown(make, token):
    root = make({"AGENTS.md": f"例如用{token}登录\n"})
    [finding] = findings_of(root, "secret")
    assert flagged(root, "secret") == [token]
    assert token not in repr(finding)
    assert mask(f"a {token} b") == f"a {'*' * len(token)} b"


@pytest.mark.parametrize(
    ("path", "content", "value"),
    [
        ("AGENTS.md", f"Run `export ORDERS_API_KEY={RANDOM}` first.", RANDOM),
        ("AGENTS.md", f"**Password:** {RANDOM}.", RANDOM),
        ("AGENTS.md", f'```sh\ncurl -H "Authorization: Bearer {HEX}" api.example.com\n```', HEX),
        ("AGENTS.md", f"Run `deploy --token {HEX}`.", HEX),
        ("AGENTS.md", "Use postgres://app:heron42blue@db.orders.io/main", "heron42blue"),
        (".mcp.json", server(url=f"https://orders.io/mcp?key={HEX}&v=2"), HEX),
        (".mcp.json", server(args=["--api-key", RANDOM]), RANDOM),
        (".mcp.json", server(args=[f"--api-key={RANDOM}"]), RANDOM),
        (".mcp.json", server(env={"HEADERS": json.dumps({"apiKey": HEX})}), HEX),
        (".mcp.json", server(env={"DB_PASSWORD": "heron42blue"}), "heron42blue"),
        (".mcp.json", f'{{"mcpServers": {{"a": {{"env": {{"A_KEY": "{HEX}', HEX),
        (".codex/config.toml", f'[mcp_servers.a]\nenv = {{ A_TOKEN = "{HEX}" }}\n', HEX),
        (".claude/settings.json", {"permissions": {"allow": [f"Bash(PGPASSWORD={HEX} psql:*)"]}}, HEX),
    ],
)
def test_literals_under_credential_names(make, path, content, value):
    root = make({path: content})
    assert flagged(root, "secret") == [value]
    assert value not in mask((root / path).read_text())


def test_a_private_key_is_masked_line_by_line(make):
    body = f"{made_up_token('', 64)}\n{made_up_token('', 64)[::-1]}\nQ2c="
    text = "-----BEGIN {0}-----\n{1}\n-----END {0}-----\n".format("PRIVATE KEY", body)
    assert flagged(make({"AGENTS.md": text}), "secret") == [body]
    assert mask(text).split("\n")[1:4] == ["*" * 64, "*" * 64, "****"]


def test_files_beside_a_skill_are_searched(make):
    root = make({".claude/skills/a/SKILL.md": "Read on.\n", ".claude/skills/a/more.md": TOKEN})
    assert flagged(root, "secret") == [TOKEN]


@pytest.mark.parametrize(
    "text",
    [
        "ghp_" + "x" * 36,
        "AKIA" + "IOSFODNN7EXAMPLE",
        "sk-ant-" + "put-the-key-from-the-console-in-this-place",
        "API_KEY=<the key>",
        "API_KEY=your-key-2024-goes-in",
        "token: ${{ secrets.DEPLOY_TOKEN_V2 }}",
        "token = settings.oauth2.access_token",
        "password = hashSha256Base64(input)",
        "password: heron42blue",
        f"cache_key: {HEX}",
        f"next_page_token: {RANDOM}",
        f"STRIPE_PUBLIC_KEY={RANDOM}",
        f"The token {HEX} names a commit.",
        f"Never write this:\n\n```py\napi_key = '{RANDOM}'\n```",
        f"token: {RANDOM}...",
        "postgres://app:heron42blue@localhost/main",
        "postgres://user:password@db.orders.io/main",
    ],
)
def test_lookalikes_in_prose(make, text):
    assert flagged(make({"AGENTS.md": text}), "secret") == []


@pytest.mark.parametrize(
    "value",
    [
        "",
        "${A_TOKEN}",
        "${env:A_TOKEN}",
        "{env:A2}",
        "$A2_TOKEN",
        "A2_TOKEN_NAME",
        "op://vault1/a/b",
        "./k8s/token",
        "postgres",
        "changeme123",
        "oauth2-device",
    ],
)
def test_lookalikes_in_config(make, value):
    assert flagged(make({".mcp.json": server(env={"A_TOKEN": value})}), "secret") == []


def test_what_git_ignores_matters_only_when_the_model_reads_it(make):
    files = {
        ".gitignore": ".mcp.json\n*.local.md\n",
        ".mcp.json": server(env={"A": TOKEN}),
        "CLAUDE.local.md": TOKEN,
    }
    [finding] = findings_of(make(files, in_git=True), "secret")
    assert (finding.file, finding.severity) == ("CLAUDE.local.md", "medium")


@pytest.mark.parametrize(
    ("path", "key", "before", "after"),
    [
        (".mcp.json", "mcpServers", {"env": {"GH": TOKEN}}, {"env": {"GH": "${GH}"}}),
        (
            ".mcp.json",
            "mcpServers",
            {"args": ["--api-key", HEX]},
            {"args": ["--api-key", "${ORDERS_API_KEY}"]},
        ),
        (".cursor/mcp.json", "mcpServers", {"args": [TOKEN]}, {"args": ["${env:GITHUB_TOKEN}"]}),
        (
            ".vscode/mcp.json",
            "servers",
            {"headers": {"Authorization": f"Bearer {HEX}"}},
            {"headers": {"Authorization": "Bearer ${env:ORDERS_TOKEN}"}},
        ),
        ("opencode.json", "mcp", {"environment": {"GH": TOKEN}}, {"environment": {"GH": "{env:GH}"}}),
    ],
)
def test_the_fix_writes_the_agents_own_variable(make, path, key, before, after):
    root = make({path: {key: {"orders": {"command": "orders", **before}}}})
    [fix] = fix_all(root, "secret")
    assert not fix.safe
    assert json.loads((root / path).read_text()) == {key: {"orders": {"command": "orders", **after}}}


@pytest.mark.parametrize(
    "files",
    [
        {".claude/settings.json": {"env": {"GH": TOKEN}}},
        {".codex/config.toml": f'[mcp_servers.a.env]\nGH = "{TOKEN}"\n'},
    ],
)
def test_no_fix_where_variables_are_not_expanded(make, files):
    assert [finding.fix for finding in findings_of(make(files), "secret")] == [None]


@given(st.lists(st.sampled_from([TOKEN, HEX, "token=", "\n", " ", "é", "\ud800", '"', "://a:", "@b.io"])))
def test_masking_keeps_every_offset(pieces):
    text = "".join(pieces)
    assert all(
        after == before or (after == "*" and before != "\n")
        for before, after in zip(text, mask(text), strict=True)
    )

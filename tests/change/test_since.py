"""`check --since`: only what a change brought, each with its cause."""

import os
import sys
from types import SimpleNamespace

import pytest

from groundrules.engine.change.reporting import report_since
from groundrules.engine.run.analysis import Analysis
from groundrules.engine.workspace import git as running_git
from groundrules.engine.workspace.differences import CannotCompareError
from groundrules.engine.workspace.workspace import Workspace
from support import Symlink, change, check_json, commit, evolve, git, run_cli, underlined

GUIDE = """\
# Shop

- Prices come from `price_of()` in `src/till.py`.
- Run `npm run lint` before a commit.
- The project needs Node.js 18.
- Read [the tax notes](docs/tax.md#rates).
- The stock is in `src/gone.py`.
"""
TILL = "import tax\n\n\ndef price_of(item):\n    return item.price\n"
MANIFEST = {"name": "shop", "scripts": {"lint": "eslint ."}, "engines": {"node": "18"}}
FILES = {
    "AGENTS.md": GUIDE,
    "src/till.py": TILL,
    "src/other.py": "run()\n",
    "package.json": MANIFEST,
    "docs/tax.md": "# Tax\n\n## Rates\n\nLow.\n",
}
NOISE = {f"src/more{number}.py": "run()\n" for number in range(5)} | {"src/other.py": "walk()\n"}


@pytest.fixture
def shop(make):
    root = evolve(make(FILES))
    git(root, "tag", "start")
    return root


def since(root, ref="start", **options):
    report = report_since(Analysis(Workspace(root)), ref, **options)
    assert report.warnings == ()
    return report


def brought(root, ref="start", **options):
    return [(one.rule, underlined(root, one)) for one in since(root, ref, **options).findings]


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize(
    ("edit", "rule", "site"),
    [
        ({"src/till.py": "# New.\n" + TILL.replace("price_of", "cost_of")}, "dead-name", ("src/till.py", 5)),
        ({"src/till.py": None, "src/desk.py": TILL}, "dead-path", ("src/desk.py", 1)),
        ({"package.json": MANIFEST | {"scripts": {"tidy": "eslint ."}}}, "dead-command", ("package.json", 4)),
        (
            {"package.json": MANIFEST | {"name": "store", "engines": {"node": "22"}}},
            "stale-version",
            ("package.json", 7),
        ),
        ({"docs/tax.md": "# Tax\n\n## Bands\n\nLow.\n"}, "dead-anchor", ("docs/tax.md", 3)),
        ({"AGENTS.md": GUIDE + "- See `src/typo.py`.\n"}, "dead-path", ("AGENTS.md", 8)),
    ],
)
def test_a_new_finding_names_its_cause(shop, edit, rule, site, is_committed):
    change(shop, edit)
    culprit = None
    if is_committed:
        commit(shop)
        culprit = git(shop, "rev-parse", "HEAD").strip()
        evolve(change(shop, NOISE))
    change(shop, NOISE)
    report = since(shop)
    [finding] = report.findings
    assert (finding.rule, finding.cause.commit, report.since.sites[finding.cause]) == (rule, culprit, site)
    assert report.since.older == 1


@pytest.mark.parametrize(
    "edit",
    [
        {},
        NOISE,
        {"AGENTS.md": GUIDE.replace("# Shop\n", "# Shop\n\nWe sell tea.\n")},
        {"AGENTS.md": GUIDE.replace("The stock is in", "Look for the stock in")},
        {"AGENTS.md": GUIDE.replace("\n", "\r\n")},
        {"AGENTS.md": None, "CLAUDE.md": GUIDE},
        {
            "AGENTS.md": GUIDE.partition("- The stock")[0],
            "CLAUDE.md": "@AGENTS.md\n\n- The stock" + GUIDE.partition("- The stock")[2],
        },
        {"AGENTS.md": None, "CLAUDE.md": GUIDE, "GEMINI.md": Symlink("CLAUDE.md")},
    ],
)
def test_an_old_fault_stays_old(shop, edit):
    assert brought(change(shop, edit)) == []
    assert brought(evolve(shop)) == []


def test_a_file_that_becomes_a_symlink_takes_its_faults_along(shop):
    change(change(shop, {"AGENTS.md": None}), {"CLAUDE.md": GUIDE, "AGENTS.md": Symlink("CLAUDE.md")})
    assert brought(evolve(shop)) == []
    git(shop, "tag", "linked")
    change(change(shop, {"AGENTS.md": None, "CLAUDE.md": None}), {"AGENTS.md": GUIDE})
    assert brought(shop, "linked") == []


def test_a_folder_that_becomes_a_symlink_takes_its_faults_along(make):
    texts = {
        "commands/ship.md": "Read [the plan](plan.md), and call `price_of()`.\n",
        "skills/pack/SKILL.md": "---\nname: pack\ndescription: Ships.\n---\nCall `price_of()`.\n",
    }
    root = make({f".claude/{path}": text for path, text in texts.items()} | {"src/till.py": TILL})
    evolve(root, {}, {"src/till.py": "import tax\n"})
    git(root, "tag", "start")
    git(root, "mv", ".claude", ".agents")
    report = since(evolve(change(root, {".claude": Symlink(".agents")})))
    assert (report.findings, report.since.older) == ((), 3)
    git(root, "tag", "linked")
    git(root, "rm", "-q", ".claude")
    git(root, "mv", ".agents", ".claude")
    assert brought(root, "linked") == []


def test_of_two_equal_faults_the_added_one_is_new(shop):
    change(shop, {"AGENTS.md": GUIDE.replace("- Prices", "- Edit `src/gone.py` with care.\n- Prices")})
    assert [one.start.line for one in since(shop).findings] == [3]


def test_a_loss_before_the_base_is_old_and_stays_so_when_its_line_moves(shop):
    evolve(shop, {"src/till.py": "\n"})
    assert brought(shop) == [("dead-name", "price_of")]
    change(
        shop, {"AGENTS.md": GUIDE.replace("`src/till.py`.", "`src/till.py`, in cents."), "src/till.py": "#\n"}
    )
    assert brought(shop, "HEAD") == []


def test_what_the_other_branch_did_is_not_blamed_on_this_one(shop):
    git(shop, "checkout", "-qb", "topic")
    evolve(shop, {"package.json": MANIFEST | {"scripts": {"tidy": "eslint ."}}})
    git(shop, "checkout", "-qb", "trunk", "start")
    evolve(shop, {"src/till.py": "\n"})
    git(shop, "checkout", "-q", "topic")
    assert [rule for rule, _ in brought(shop, "trunk")] == ["dead-command"]
    git(shop, "merge", "-q", "--no-edit", "trunk")
    assert [rule for rule, _ in brought(shop, "trunk")] == ["dead-command"]


def test_a_member_that_the_change_took_is_new_and_one_that_never_was_is_not(make):
    text = "Use `Till.open_drawer()` and `Till.ring_bell()`.\n"
    till = "class Till:\n    def open_drawer(self): ...\n    def pay(self): ...\n"
    root = evolve(make({"AGENTS.md": text, "till.py": till}))
    change(root, {"till.py": till.replace("open_drawer", "unlock")})
    assert brought(root, "HEAD") == [("dead-name", "open_drawer")]


def test_untracked_files_count_unless_left_out_and_ignored_ones_never(shop):
    fault = "See [the plan](plan.md).\n"
    evolve(shop, {".gitignore": "CLAUDE.local.md\n"})
    change(shop, {"src/AGENTS.md": fault, "CLAUDE.local.md": "@AGENTS.md\n\nRead [my list](list.md).\n"})
    assert [one for one in brought(shop, "HEAD") if one[0] == "dead-link"] == [("dead-link", "plan.md")]
    assert brought(shop, "HEAD", untracked=False) == []


def test_before_the_first_commit_all_is_new(make):
    assert brought(make(FILES, in_git=True), "HEAD") == [("dead-path", "src/gone.py")]


def test_a_workspace_in_a_subfolder(make):
    files = {f"shop/{path}": text for path, text in FILES.items()} | {
        "shop/.groundrules/config.yml": "version: 1\n"
    }
    top = evolve(make(files), {"shop/docs/tax.md": "# Tax\n", "elsewhere.py": "run()\n"})
    [finding] = since(top / "shop", "HEAD~").findings
    assert (finding.rule, finding.cause.file, bool(finding.cause.commit)) == (
        "dead-anchor",
        "docs/tax.md",
        True,
    )


def test_only_new_findings_gate_and_are_fixed(shop):
    assert [run_cli(shop, "check", *words).returncode for words in ([], ["--since", "start"])] == [1, 0]
    evolve(shop, {"docs/tax.md": None, "docs/vat.md": FILES["docs/tax.md"]})
    git(shop, "mv", "src/till.py", "src/desk.py")
    done = run_cli(shop, "check", "--since", "HEAD")
    assert (done.returncode, "cause: src/desk.py:1, in a change that is not committed" in done.stdout) == (
        1,
        True,
    )
    assert run_cli(shop, "check", "--since", "HEAD", "--fix").returncode == 0
    assert (shop / "AGENTS.md").read_text() == GUIDE.replace("till.py", "desk.py")


def test_touched_passages_never_fail(shop):
    change(shop, {"src/till.py": TILL.replace("item.price", "item.price * 2")})
    report = check_json(shop, "--since", "start")
    assert report["touched"] == [{"file": "AGENTS.md", "line": 3, "end_line": 3, "because": ["src/till.py"]}]
    done = run_cli(shop, "check", "--since", "start", "--fail-on", "low")
    assert (done.returncode, "AGENTS.md:3 speaks of src/till.py" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("ref", "advice"), [("nowhere", "origin/main"), ("--all", "origin/main"), ("", "origin/main")]
)
def test_an_unknown_ref_is_no_pass(shop, ref, advice):
    done = run_cli(shop, "check", f"--since={ref}")
    assert (done.returncode, advice in done.stderr, done.stdout) == (2, True, "")


def test_a_clone_that_lacks_the_base_says_what_to_set(shop, tmp_path):
    git(shop, "branch", "trunk")
    evolve(shop, {"AGENTS.md": GUIDE + "- Be brief.\n"})
    git(shop, "config", "uploadpack.allowFilter", "true")
    for number, (option, advice) in enumerate(
        [
            (["--depth=1"], "fetch-depth: 0"),
            (["--depth=1", "--no-single-branch"], "fetch-depth: 0"),
            (["--filter=blob:none"], "--filter"),
        ]
    ):
        git(tmp_path, "clone", "-q", *option, shop.as_uri(), str(number))
        done = run_cli(tmp_path / str(number), "check", "--since", "origin/trunk")
        assert (done.returncode, advice in done.stderr) == (2, True), done.stderr


def test_without_git_there_is_nothing_to_compare(make):
    done = run_cli(make(FILES), "check", "--since", "HEAD")
    assert (done.returncode, "nothing to compare" in done.stderr) == (2, True)


raw_bytes = pytest.mark.skipif(sys.platform == "win32", reason="Windows takes only Unicode as an argument")


@pytest.mark.parametrize("kind", ["clean", "process"])
@pytest.mark.parametrize("name", [b"a=b", pytest.param(b"\xff", marks=raw_bytes)])
def test_no_filter_of_the_repository_runs(shop, kind, name, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    change(shop, {".gitattributes": b"* filter=%b\n" % name})
    git(shop, "config", f"filter.{os.fsdecode(name)}.{kind}", "touch ran")
    git(shop, "config", f"filter.{os.fsdecode(name)}.required", "true")
    os.utime(shop / ".git/index", (1, 1))  # so git trusts no file's time, and compares contents
    assert brought(shop) == []
    assert not (shop / "ran").exists()


def test_windows_compares_nothing_where_it_cannot_turn_a_filter_off(shop, monkeypatch):
    monkeypatch.setattr(running_git, "sys", SimpleNamespace(platform="win32"), raising=False)
    change(shop, {".gitattributes": b"* filter=\xff\n"})
    with (shop / ".git/config").open("ab") as config:
        config.write(b'[filter "\xff"]\n\tclean = touch ran\n')
    with pytest.raises(CannotCompareError):
        since(shop)


def test_a_merge_in_the_making_answers_only_for_what_neither_side_had(shop):
    git(shop, "checkout", "-qb", "theirs")
    evolve(shop, {"docs/tax.md": "# Tax\n", "src/other.py": None, "src/till.py": "\n"})
    git(shop, "checkout", "-qb", "ours", "start")
    evolve(shop, {"AGENTS.md": GUIDE + "- Start in `src/other.py`.\n"})
    git(shop, "merge", "-q", "--no-commit", "theirs")
    assert brought(shop, "HEAD") == brought(shop, "theirs") == [("dead-path", "src/other.py")]


def test_dropping_the_baseline_brings_nothing(shop):
    run_cli(change(shop, {"src/AGENTS.md": long_text("a", 600)}), "check", "--write-baseline")
    assert brought(change(evolve(shop), {".groundrules/baseline.json": None}), "HEAD") == []


def test_a_sum_that_is_still_too_large_is_old_on_whichever_file(make):
    root = evolve(make({"CLAUDE.md": "@more.md\n" + long_text("a", 490), "more.md": long_text("b", 480)}))
    change(root, {"CLAUDE.md": "@more.md\n" + long_text("a", 470)})
    assert [one["file"] for one in check_json(root, "--select", "oversized-context")["findings"]] == [
        "more.md"
    ]
    assert brought(root, "HEAD") == []


def test_the_last_use_of_a_lost_name_goes(make):
    files = {
        "AGENTS.md": "Set `SHOP_URL` (optional).\n",
        "a.py": 'os.getenv("SHOP_URL")\n',
        "b.yml": "SHOP_URL: a\n",
    }
    root = change(evolve(make(files), {"a.py": "\n"}), {"b.yml": "a: b\n"})
    assert brought(root, "HEAD") == [("dead-name", "SHOP_URL")]


def test_an_ignore_comment_goes(shop):
    ignoring = GUIDE.replace("till.py`.", "till.py`. <!-- groundrules: ignore dead-name -->")
    evolve(shop, {"AGENTS.md": ignoring}, {"src/till.py": "\n"})
    assert brought(change(shop, {"AGENTS.md": GUIDE}), "HEAD") == [("dead-name", "price_of")]


def test_new_evidence_against_an_old_path_is_no_new_fault(make):
    root = evolve(make({"AGENTS.md": "Start in `shop/app.py`.\n"}))
    assert check_json(root)["findings"] == []
    report = since(change(root, {"shop/other.py": "run()\n"}), "HEAD")
    assert (report.findings, report.since.older) == ((), 1)


def test_a_mend_in_one_file_excuses_no_fault_in_another(make):
    root = evolve(make({"a/AGENTS.md": "Read [the plan](plan.md).\n", "b/AGENTS.md": "Be brief.\n"}))
    change(root, {"a/AGENTS.md": "Be kind.\n", "b/AGENTS.md": "Be brief.\n\nFollow [this](plan.md).\n"})
    assert brought(root, "HEAD") == [("dead-link", "plan.md")]


def test_two_edited_files_are_each_other_s_cause(make):
    def texts(heading):
        return {
            f"{own}/AGENTS.md": f"# {heading}\n\nSee [{other}](../{other}/AGENTS.md#one).\n"
            for own, other in ("ab", "ba")
        }

    findings = since(change(evolve(make(texts("One"))), texts("Two")), "HEAD").findings
    assert [(one.file[0], one.cause.file[0]) for one in findings] == [("a", "b"), ("b", "a")]


def test_of_two_manifests_the_one_in_the_message_is_the_cause(make):
    def pins(version):
        return {"go.mod": f"module a\n\ngo {version}\n", ".mise.toml": f'[tools]\ngo = "{version}"\n'}

    root = evolve(make({"AGENTS.md": "Requires Go 1.22+.\n"} | pins("1.22")))
    [finding] = since(change(root, pins("1.24")), "HEAD").findings
    assert (finding.cause.file, "`go.mod`" in finding.message) == ("go.mod", True)


@pytest.mark.parametrize(
    ("text", "files", "later", "word"),
    [
        (
            "CI is `ship.yml`.",
            {".github/workflows/ship.yml": "on: push\n"},
            {".github/workflows/ship.yml": None},
            "ship.yml",
        ),
        (
            "```sh\nuv run pylint src\n```",
            {"requirements.txt": "pylint\n", "uv.lock": 'name = "ruff"\n'},
            {"requirements.txt": "ruff\n"},
            "pylint",
        ),
    ],
)
def test_a_workflow_or_a_tool_goes(make, text, files, later, word):
    root = change(evolve(make(files | {"AGENTS.md": text + "\n"})), later)
    assert [underlined for _, underlined in brought(root, "HEAD")] == [word]


def long_text(mark, lines):
    return "".join(
        f"- Shelf {mark}{number} holds the goods of aisle {mark}{number} and no others.\n"
        for number in range(lines)
    )


def test_an_old_fault_in_the_set_up_is_still_no_pass(shop):
    evolve(shop, {".groundrules/config.yml": "ignore: [\n"})
    done = run_cli(change(shop, NOISE), "check", "--since", "HEAD")
    assert (done.returncode, "is not used in full" in done.stderr) == (1, True)


def test_a_fault_that_is_split_off_and_reworded_a_little_stays_old(shop):
    rest = GUIDE.partition("- The stock")[0]
    change(shop, {"AGENTS.md": rest, "src/AGENTS.md": "The stock is kept in `src/gone.py`.\n"})
    report = since(shop)
    assert (report.findings, report.since.older) == ((), 1)


def test_an_added_fault_neither_takes_the_entry_of_its_twin_nor_has_it_fixed(shop):
    old, added = "- Then `npm run lnt`.\n", "- First `npm run lnt`.\n"
    change(shop, {"AGENTS.md": old})
    run_cli(shop, "check", "--write-baseline")
    change(evolve(shop), {"AGENTS.md": added + old})
    assert [(one.start.line, one.baselined) for one in since(shop, "HEAD").findings] == [(1, False)]
    run_cli(shop, "check", "--since", "HEAD", "--fix", "--unsafe-fixes")
    assert (shop / "AGENTS.md").read_text() == added.replace("lnt", "lint") + old


def test_each_growth_past_the_baseline_is_new(make):
    root = make({"AGENTS.md": long_text("a", 510)})
    run_cli(root, "check", "--write-baseline")
    evolve(root, {"AGENTS.md": long_text("a", 530)})
    for lines, rules in ((540, ["oversized-file"]), (520, [])):
        found = brought(change(root, {"AGENTS.md": long_text("a", lines)}), "HEAD")
        assert [rule for rule, _ in found if rule == "oversized-file"] == rules


def test_an_import_brings_the_faults_of_its_document(make):
    files = {"CLAUDE.md": "Be brief.\n", "docs/dev.md": "Ask `price_of()`.\n", "till.py": TILL}
    root = change(evolve(make(files), {"till.py": "\n"}), {"CLAUDE.md": "@docs/dev.md\n"})
    assert brought(root, "HEAD") == [("dead-name", "price_of")]


def test_a_namesake_in_an_edited_file_makes_no_old_loss_new(make):
    files = {
        "AGENTS.md": "Log with `structlog`.\n",
        "requirements.txt": "structlog\n",
        "a.py": 'f = "structlog.toml"\n',
    }
    root = change(evolve(make(files), {"requirements.txt": "flask\n"}), {"a.py": files["a.py"] + "b = 1\n"})
    report = since(root, "HEAD")
    assert (report.findings, report.since.older) == ((), 1)

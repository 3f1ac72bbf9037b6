"""The breakdown that `check` fills in orders set-ups as a reader would."""

import random
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from groundrules.engine.judging.rubrics import load_rubric
from support import Symlink, banning, made_up_token, report_of, write

FAULTS = ("references", "loading", "configuration", "safety", "consistency")
MOST = {
    name: one.max for part in load_rubric("instructions").dimensions.values() for name, one in part.items()
}
PROJECT = {f"src/part{n}.py": "" for n in range(40)} | {"Makefile": "test:\n\ttrue\n"}
SKILL, RULE = ".claude/skills/{}/SKILL.md", ".claude/rules/{}.md"


def prose(topic, lines=20):
    return "".join(f"- Step {n} of {topic} needs the consent of whoever is on call.\n" for n in range(lines))


def reasons(topic, lines=20):
    why = "since a failure at night wakes the whole team and cannot be undone"
    return prose(topic, lines).replace(".\n", f", {why}.\n")


def naming(numbers):
    return "".join(f"- Part {n} lives in `src/part{n}.py`.\n" for n in numbers)


def dead(*numbers):
    return "".join(f"\nRead [the guide](docs/gone{n}.md) before task {n}.\n" for n in numbers)


def skill(name, body):
    return {SKILL.format(name): f"---\nname: {name}\ndescription: Use when asked for {name}.\n---\n{body}"}


def rule(name, body):
    return {RULE.format(name): f"---\npaths: ['src/**']\n---\n{body}"}


ROOT = f"# Shop\n\nRun `make test`. Never push to main.\n\n{naming(range(30))}\n{prose('a release')}"
GOOD = {"AGENTS.md": ROOT, "CLAUDE.md": "@AGENTS.md\n"}


@pytest.fixture
def points(tmp_path):
    """Each component's points, with `total` and all the `details`."""
    folders = count()

    def of(files):
        breakdown = report_of(write(tmp_path / str(next(folders)), PROJECT | files)).breakdown
        parts = breakdown["score_breakdown"].values()
        earned = {name: value for part in parts for name, value in part.items() if name in MOST}
        details = "; ".join(part["details"] for part in parts)
        for name, value in earned.items():
            assert (f"{name} -{MOST[name] - value}: " in details) == (value < MOST[name])
        assert ": ;" not in details + ";"
        return earned | {"total": breakdown["score_total"], "details": details}

    return of


def test_a_complete_set_up_earns_every_point(points):
    root = f"{ROOT}\nOwner: the platform team\n\nWhere the two differ, the code wins.\n"
    scoped = skill("deploy", reasons("deploying", 30)) | skill("audit", reasons("audits", 30))
    assert points(GOOD | {"AGENTS.md": root} | scoped | rule("src", reasons("edits")))["total"] == 100


def test_the_first_findings_cost_most(points):
    found = [points(GOOD | {"AGENTS.md": ROOT + dead(*range(n))}) for n in (0, 1, 4, 8)]
    assert [one["references"] for one in found] == [20, 16, 10, 7]
    assert [one["actionability"] for one in found] == [15, 13, 10, 8]
    assert "references -10: 4 dead-link in `AGENTS.md`" in found[2]["details"]


def test_a_finding_costs_by_how_often_its_file_loads(points):
    text = naming(range(9)) + dead(1, 2)
    published = {"skills/deploy/SKILL.md": skill("deploy", text)[SKILL.format("deploy")]}
    places = [{"AGENTS.md": ROOT + dead(1, 2)}, rule("src", text), skill("deploy", text), published]
    assert [points(GOOD | place)["references"] for place in places] == [13, 16, 18, 20]


def test_a_repeated_mistake_costs_less_than_a_new_one(points):
    same, other = (points(GOOD | {"AGENTS.md": ROOT + text}) for text in (dead(1) * 4, dead(1, 2, 3, 4)))
    assert (same["references"], other["references"]) == (14, 10)


def test_a_rule_that_never_loads_costs_and_earns_nothing(points):
    found = points(GOOD | {".github/instructions/src.instructions.md": prose("edits")})
    assert (found["loading"], found["scoping"]) == (9, 0)


def test_a_secret_costs_the_same_in_any_file(points):
    text = f"\nLog in with {made_up_token()}\n"
    assert points(GOOD | {"AGENTS.md": ROOT + text})["safety"] == 2
    assert points(GOOD | skill("deploy", text))["safety"] == 2


def test_a_rule_of_the_workspace_costs_its_component(points):
    assert points(GOOD | banning("Shop", severity="high", component="loading"))["loading"] == 7


def test_context_cost_falls_with_each_doubling_and_counts_imports(points):
    sizes = (0, 210, 470, 1100)
    found = [points(GOOD | {"CLAUDE.md": "@AGENTS.md\n@more.md\n", "more.md": prose("it", n)}) for n in sizes]
    costs = [one["context_cost"] for one in found]
    assert costs == sorted(set(costs), reverse=True)
    assert (costs[0], costs[-1]) == (10, 0)
    assert "Claude Code starts with about" in found[1]["details"]


@pytest.mark.parametrize(
    "hollow",
    [
        {".claude/skills/": "", ".claude/rules/": ""},
        skill("deploy", "TODO\n"),
        skill("deploy", "TODO\n\n" * 100),
        skill("deploy", "".join(f"## The heading of step {n}\n\n" for n in range(30))),
        skill("deploy", f"<!--\n{prose('deploying')}-->\n"),
        skill("deploy", "Lorem ipsum dolor sit amet, " + "consectetur adipiscing elit " * 20),
        {"skills/deploy/SKILL.md": skill("deploy", prose("deploying"))[SKILL.format("deploy")]},
    ],
)
def test_placeholders_and_published_skills_earn_nothing(points, hollow):
    found = points(GOOD | hollow)
    assert found["scoping"] == 0
    assert found["total"] <= points(GOOD)["total"]


def test_scoping_counts_each_text_once(points):
    one = skill("deploy", f"<steps>\n{prose('deploying')}</steps>\n")
    assert points(GOOD | one)["scoping"] == 3
    assert points(GOOD | one | skill("ship", f"<steps>\n{prose('deploying')}</steps>\n"))["scoping"] == 3
    assert points(GOOD | one | rule("src", prose("edits")))["scoping"] == 4


def test_saying_nothing_ranks_below_a_useful_file_with_a_fault(points):
    thin = points({"AGENTS.md": "Be kind.\n"})
    assert thin["total"] == sum(MOST[name] for name in FAULTS)
    assert thin["total"] < points(GOOD | {"AGENTS.md": ROOT + dead(1, 2)})["total"]


def test_naming_one_file_often_earns_what_once_does(points):
    once, often = (points({"AGENTS.md": prose("it") + naming([1] * n)}) for n in (1, 20))
    assert once["actionability"] == often["actionability"] < points(GOOD)["actionability"]


@pytest.mark.parametrize(
    ("claude", "is_one_text"),
    [
        (Symlink("AGENTS.md"), True),
        (ROOT, True),
        ("Read AGENTS.md first.\n", True),
        ("@AGENTS.md\n\n" + prose("a review", 30), True),
        (prose("a review", 30), False),
    ],
)
def test_texts_that_are_kept_apart_cost_consistency_and_sharing(points, claude, is_one_text):
    found = points(GOOD | {"CLAUDE.md": claude})
    assert (found["consistency"], found["sharing"]) == ((6, 3) if is_one_text else (3, 0))


def test_agents_md_alone_is_portable_and_one_agents_file_is_not(points):
    assert [points({name: ROOT})["portability"] for name in ("AGENTS.md", "CLAUDE.md")] == [4, 0]


def test_a_longer_text_must_name_more(points):
    def of(names, lines):
        return points(
            {"AGENTS.md": f"Run `make test`. Never push.\n\n{naming(range(names))}{prose('it', lines)}"}
        )

    assert [one["actionability"] for one in (of(12, 20), of(12, 200), of(39, 200))] == [15, 10, 15]
    assert "names 13 of the project's paths and commands for about 2,983" in of(12, 200)["details"]


def test_text_that_loads_on_demand_asks_for_no_more_names(points):
    assert points(GOOD | skill("deploy", prose("deploying", 400)))["actionability"] == 15


def numbered(line):
    return "".join(line.format(n) for n in range(40))


@pytest.mark.parametrize(
    ("text", "clarity"),
    [
        (reasons("it"), 5),
        (reasons("it").replace(", since", ",\n  since"), 5),
        (f"<rules>\n{reasons('it')}</rules>\n", 5),
        (reasons("it") + "\n```sh\n" + numbered("echo step {} of the set-up\n") + "```\n", 5),
        (reasons("it") + numbered("\n## The heading of step {}\n"), 5),
        (
            numbered(
                "- 发布的第{}步必须先得到值班人员的同意，因为夜间的故障会惊动整个团队，而且无法撤销。\n"
            ),
            5,
        ),
        (
            numbered(
                "- 手順{}は当番の承認を得てから行う。夜間の障害はチーム全員を起こし、元に戻せないため。\n"
            ),
            5,
        ),
        (naming(range(40)), 3),
        (numbered("- Read [part {0}](src/part{0}.py).\n"), 3),
        (numbered("- Keep module {} tidy and simple\n"), 0),
        (numbered("- 保持模块{}整洁、简单\n"), 0),
        ("| a | b |\n|---|---|\n" + numbered("| module {} " + " " * 100 + "| tidy |\n"), 0),
        (numbered("- Keep module {} tidy and simple\n") + f"\n<!--\n{reasons('it')}-->\n", 0),
    ],
)
def test_clarity_is_earned_by_prose_that_explains_or_names(points, text, clarity):
    assert points({"AGENTS.md": text})["clarity"] == clarity


def test_a_repeated_explanation_counts_once(points):
    once, often = (points({"AGENTS.md": prose("it") + reasons("it", 1) * n}) for n in (1, 30))
    assert once["clarity"] == often["clarity"] == 1
    assert "% of the prose is lines too short to say when or why" in once["details"]


def test_line_ends_and_a_bom_change_nothing(points):
    files = GOOD | {"AGENTS.md": ROOT + dead(1)} | skill("deploy", prose("deploying", 3))
    assert points({path: "\ufeff" + text.replace("\n", "\r\n") for path, text in files.items()}) == points(
        files
    )


def some_set_up(rng):
    files = {
        "CLAUDE.md": ROOT + prose("a review", rng.choice([0, 150, 600])) + dead(*range(rng.randrange(4)))
    }
    if rng.random() < 0.5:
        files["GEMINI.md"] = prose("a rollback", rng.choice([2, 40]))
    for n in range(rng.randrange(4)):
        body = prose(f"task {n}") + naming(range(5)) + dead(*rng.sample(range(9), rng.randrange(3)))
        files |= rng.choice([skill, rule])(f"task-{n}", body)
    return files


@pytest.mark.parametrize("seed", range(12))
def test_one_more_finding_never_raises_the_total(points, seed):
    rng = random.Random(seed)
    files = some_set_up(rng)
    path = rng.choice(sorted(files))
    fault = rng.choice([dead(0), dead(99), f"\nUse {made_up_token()}\n", "\nFollow best practices.\n"])
    before, after = points(files), points(files | {path: files[path] + fault})
    assert all(after[name] <= before[name] for name in (*MOST, "total"))


@pytest.mark.parametrize("seed", range(12))
def test_clean_files_buy_nothing_back(points, seed):
    rng = random.Random(seed)
    files = some_set_up(rng)
    clean = [rng.choice([skill, rule])(f"clean-{n}", prose(f"job {n}") + naming([n])) for n in range(9)]
    before, after = points(files), points(files | {at: text for one in clean for at, text in one.items()})
    assert [after[name] for name in FAULTS] == [before[name] for name in FAULTS]


@pytest.mark.parametrize("seed", range(12))
def test_extracting_a_long_section_does_not_lower_the_total(points, seed):
    rng = random.Random(seed)
    files = some_set_up(rng)
    section = f"\n## Billing\n\n{prose('billing', rng.choice([30, 300]))}{naming(range(30, 40))}"
    section += dead(*rng.sample(range(9), rng.randrange(3)))
    before = points(files | {"CLAUDE.md": files["CLAUDE.md"] + section})
    assert points(files | rng.choice([skill, rule])("billing", section))["total"] >= before["total"]


def test_the_benchmark_ranks_ties_alike(tmp_path):
    for name, faults in (("a b", 0), ("c", 1), ("d", 4)):
        write(tmp_path / name, PROJECT | {"AGENTS.md": ROOT + dead(*range(faults))})
    grades = write(tmp_path, {"grades.tsv": "a b\t90\twhy\r\nc\t40\nd\t40\n"}) / "grades.tsv"
    script = Path(__file__).parents[2] / "benchmarks" / "ranking.py"
    done = subprocess.run(
        [sys.executable, script, grades, tmp_path], capture_output=True, text=True, check=True
    )
    assert done.stdout.endswith("rank correlation 0.87 over 3 repositories\n")

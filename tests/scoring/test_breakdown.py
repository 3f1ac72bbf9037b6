import pytest

from groundrules.engine.judging.rubrics import RubricError, fill, load_rubric
from support import banning, check_json


def test_a_component_earns_the_weighted_share_that_passed_rounded_down(make):
    rules = banning("a", severity="high", component="references") | banning(
        "b", severity="low", component="references"
    )
    report = check_json(make({"AGENTS.md": "a\n", "GEMINI.md": "fine\n"} | rules), "--select", "house")
    technical = report["score_breakdown"]["technical"]
    assert (technical["references"], technical["subtotal"], report["score_technical"]) == (12, 32, 32)
    assert report["score_total"] == 92
    assert "no rule applicable to loading and configuration" in technical["details"]


@pytest.mark.parametrize(
    ("text", "category", "total"),
    [
        ("\n", "TRIV-EMPTY", 5),
        ("# [Project Name]\n\n[Describe your project here]\n", "TRIV-TEMPLATE", 5),
        (
            "".join(f"- [Part {n}](docs/{'gone' if n < 3 else 'here'}{n}.md)\n" for n in range(6)),
            "MAINT-WARN",
            23,
        ),
        ("".join(f"- [Part {n}](docs/{'gone' if n < 2 else 'here'}{n}.md)\n" for n in range(6)), "", 100),
        ("".join(f"- [Part {n}](docs/gone{n}.md)\n" for n in range(5)), "", 100),
    ],
)
def test_categories_cap_the_points(make, text, category, total):
    files = {"AGENTS.md": text} | {f"docs/here{n}.md": "" for n in range(6)}
    report = check_json(make(files), "--select", "secret")
    assert (report["primary_category"], report["score_total"]) == (category, total)


def test_points_are_clamped_and_sums_recomputed():
    points = {
        "technical": {"references": 99, "loading": -4, "configuration": 7.9, "subtotal": 1},
        "impact": {"scoping": float("nan")},
    }
    filled = fill(load_rubric("instructions"), points)
    assert filled["score_breakdown"]["technical"] == {
        "references": 20,
        "loading": 0,
        "configuration": 7,
        "subtotal": 27,
        "details": "",
    }
    assert filled["score_total"] == 27


def test_a_broken_rubric_is_refused_at_its_line(make):
    text = "name: x\ndimensions:\n  a:\n    speed: {max: 3}\ncaps:\n- categories: [A]\n  limits: {sped: 1}\n"
    with pytest.raises(RubricError, match=r"r\.yml:7: unknown component `sped`; did you mean `speed`"):
        load_rubric(str(make({"r.yml": text}) / "r.yml"))

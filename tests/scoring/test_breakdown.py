import pytest

from groundrules.engine.judging.rubrics import RubricError, fill, load_rubric
from support import check_json

PROSE = "".join(f"\nStep {n} of a release needs the consent of whoever is on call.\n" for n in range(20))


def links(count, dead):
    return "".join(f"- [Part {n}](docs/{'gone' if n < dead else 'here'}{n}.md)\n" for n in range(count))


@pytest.mark.parametrize(
    ("text", "category", "totals"),
    [
        ("\n", "TRIV-EMPTY", range(6)),
        ("# [Project Name]\n\n[Describe your project here]\n", "TRIV-TEMPLATE", range(6)),
        (links(6, dead=3) + PROSE, "MAINT-WARN", range(15, 24)),
        (links(6, dead=2) + links(2, dead=2) + PROSE, "", range(24, 100)),
        (links(6, dead=2) + PROSE, "", range(50, 100)),
        (links(5, dead=5) + PROSE, "", range(50, 100)),
    ],
)
def test_categories_cap_the_points(make, text, category, totals):
    report = check_json(make({"AGENTS.md": text} | {f"docs/here{n}.md": "" for n in range(6)}))
    assert report["primary_category"] == category
    assert report["score_total"] in totals
    assert ("the cap of" in report["score_breakdown"]["technical"]["details"]) == bool(category)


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

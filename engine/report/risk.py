"""Risk: what must be fixed first."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from groundrules.engine.base.findings import CLASSES, SEVERITIES, RuleClass, Severity
from groundrules.engine.registry.bundled import registry_data
from groundrules.engine.rules.rule import Rule
from groundrules.engine.run.score import one_decimal

Factors = Mapping[str, Mapping[RuleClass, float]]  # by category


class Obligation(NamedTuple):
    """A triggered rule: violated, or, if commercial, earned."""

    rule: str
    category: str
    rule_class: RuleClass
    severity: Severity
    weight: float
    factor: float

    @property
    def priority(self) -> float:
        return round(self.weight * self.factor, 6)


def obligation(rule: Rule, severity: Severity, rule_class: RuleClass, factors: Factors) -> Obligation:
    weight = rule.frontmatter.get("weight", _data()["weights"][severity])
    factor = factors.get(rule.category, {}).get(rule_class, _data()["classes"][rule_class]["factor"])
    return Obligation(rule.id, rule.category, rule_class, severity, weight, factor)


def label(rule_class: RuleClass) -> str:
    """`must do`, `should do` or `nice to have`."""
    return str(_data()["classes"][rule_class]["label"])


def assess(triggered: Iterable[Obligation], families: int) -> dict[str, Any]:
    """The `risk` object. A rule counts once, at its worst, however many files break it."""
    once = list({one.rule: one for one in sorted(triggered, key=lambda one: one.priority)}.values())
    risk_score = max(0.0, _weighted(once))
    complexity = _data()["per_agent_family"] * families
    global_score = one_decimal(max(0, 100 - risk_score - complexity))
    severities, classes = Counter(one.severity for one in once), Counter(one.rule_class for one in once)
    return {
        "risk_score": risk_score,
        "complexity_impact": complexity,
        "global_score": global_score,
        "risk_level": next(band for band, floor in _data()["bands"].items() if global_score >= floor),
        "obligation_count": len(once),
        "total_weight": sum(one.weight for one in once),
        "score_reduction": round(risk_score + complexity, 6),
        "severity_breakdown": {severity: severities[severity] for severity in SEVERITIES},
        "type_breakdown": {name: classes[name] for name in CLASSES},
        "type_weight_breakdown": {
            name: _weighted(one for one in once if one.rule_class == name) for name in CLASSES
        },
        "category_summary": dict(sorted(Counter(one.category for one in once).items())),
        "category_weight_breakdown": {
            category: _weighted(one for one in once if one.category == category)
            for category in sorted({one.category for one in once})
        },
    }


def _weighted(obligations: Iterable[Obligation]) -> float:
    return round(sum(one.priority for one in obligations), 6) + 0.0


def _data() -> Any:
    return registry_data("scoring.yml")["risk"]

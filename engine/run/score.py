"""Score and friction, over the distinct (file, rule) pairs violated."""

from collections import Counter
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

from groundrules.engine.base.findings import Severity
from groundrules.engine.registry.bundled import registry_data


def one_decimal(value: float) -> float:
    """Rounded as on paper: halves go up, whatever binary floating point made of them."""
    return float(Decimal(f"{value:.9f}").quantize(Decimal("0.1"), ROUND_HALF_UP)) + 0.0


def points_lost(severity: Severity) -> float:
    return float(registry_data("scoring.yml")["score"]["lost"][severity])


def score(rules_checked: int, violations: Iterable[Severity]) -> float:
    possible = rules_checked * registry_data("scoring.yml")["score"]["points_per_rule"]
    if not possible:
        return 10.0
    lost = sum(points_lost(severity) * count for severity, count in Counter(violations).items())
    return one_decimal(max(0, possible - lost) / possible * 10)


def cost(rules_checked: int, severity: Severity) -> float:
    """What one violation takes off the score of 10, until that reaches 0."""
    possible = max(rules_checked, 1) * registry_data("scoring.yml")["score"]["points_per_rule"]
    return min(10.0, float(points_lost(severity) / possible * 10))


def friction(violations: Iterable[Severity]) -> str:
    counts: Counter[str] = Counter(violations)
    counts["all"] = counts.total()
    for band in registry_data("scoring.yml")["friction"]:
        if any(counts[key] >= least for key, least in band.items() if key != "name"):
            return str(band["name"])
    return "none"

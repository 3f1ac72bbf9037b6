"""What findings cost in the breakdown."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from groundrules.engine.base.findings import Finding
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.wording import counted, listed, quoted
from groundrules.engine.registry.bundled import registry_data
from groundrules.engine.report.reach import Reach
from groundrules.engine.report.shares import Share
from groundrules.engine.rules.rule import Rule
from groundrules.engine.run.results import FileResult


class Fault(NamedTuple):
    weight: float
    name: str
    file: str = ""  # empty for a fault of the whole set-up


def faults_by_component(
    results: Sequence[FileResult], rules: Mapping[str, Rule], reach: Reach
) -> dict[str, list[Fault]]:
    data = registry_data("scoring.yml")["breakdown"]["faults"]
    findings = [finding for result in results for finding in result.findings]
    faults = grouped((rules[fault.name].component, fault) for fault in _weighed(findings, reach))
    if len(reach.sources) > 1:
        apart = f"{listed([quoted(path) for path in reach.sources])} are kept apart"
        faults.setdefault("consistency", []).append(
            Fault(data["extra_source"] * (len(reach.sources) - 1), apart)
        )
    for origin, shares in data["spreads"].items():
        if weight := sum(fault.weight for fault in faults.get(origin, ())):
            for component, share in shares.items():
                faults.setdefault(component, []).append(Fault(weight * share, f"the findings under {origin}"))
    return faults


def _weighed(findings: Sequence[Finding], reach: Reach) -> Iterator[Fault]:
    data = registry_data("scoring.yml")["breakdown"]["faults"]

    def weight_of(finding: Finding) -> float:
        # Exposure does its harm whether or not the file loads.
        when = "always" if finding.rule_class == "legal" else reach.when[finding.file]
        return float(data["severity"][finding.severity] * data["loads"][when])

    for same in grouped(((one.rule, one.message), one) for one in findings).values():
        for position, one in enumerate(sorted(same, key=weight_of, reverse=True)):
            yield Fault(weight_of(one) * (data["repeat"] if position else 1), one.rule, one.file)


def share_left(faults: Sequence[Fault]) -> Share:
    """Each fault costs less than the one before, so that a set-up with many still ranks above one with more."""
    half = registry_data("scoring.yml")["breakdown"]["faults"]["half"]
    heaviest_first = sorted(faults, key=lambda fault: -fault.weight)
    by_name = grouped((fault.name, fault.file) for fault in heaviest_first)
    told = tuple(_told(name, Counter(filter(None, files))) for name, files in by_name.items())
    return Share(half / (half + sum(fault.weight for fault in faults)), told)


def _told(name: str, files: Counter[str]) -> str:
    if not files:
        return name
    where = quoted(next(iter(files))) if len(files) == 1 else counted(len(files), "file")
    return f"{files.total():,} {name} in {where}"

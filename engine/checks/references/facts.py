"""Counts and settings that the repository contradicts."""

from collections.abc import Iterator

from groundrules.engine.base.findings import Issue
from groundrules.engine.base.wording import quoted
from groundrules.engine.checks.references.issues import issue_of
from groundrules.engine.references.extract.facts import DEFAULT
from groundrules.engine.references.judge import faults
from groundrules.engine.references.resolve.counts import count_references, tally_at
from groundrules.engine.references.resolve.settings import setting_references, value_in_force
from groundrules.engine.rules.checking import Target, check


@check()
def stale_count(target: Target) -> Iterator[Issue]:
    for one in faults(target, count_references):
        count, holder = one.case.mention, one.case.expected
        if found := tally_at(target, count, holder):
            fault = f"the number of {count.subject} in {quoted(holder)} is {found.plain}, not {count.text}"
            yield issue_of(
                one, f"{fault}, so the agent has a wrong picture of it", "leave the number out, or update it"
            )


@check()
def stale_setting(target: Target) -> Iterator[Issue]:
    for one in faults(target, setting_references):
        setting = one.case.mention
        if value := target.once(value_in_force, setting):
            name = quoted(setting.subject) if setting.note else f"the {setting.subject}"
            fault = f"{quoted(value.file)} sets {name} to {value.text}, not {setting.text}"
            advice = "update the value, or leave it to that file"
            issue = issue_of(one, f"{fault}, so the agent works to the wrong value", advice, asks=False)
            yield issue._replace(ceiling="low") if setting.note == DEFAULT else issue

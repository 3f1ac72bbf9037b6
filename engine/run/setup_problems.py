"""What is wrong with groundrules' own files: the config, rule files, the ladder and the baseline."""

from collections.abc import Iterator
from pathlib import Path

from groundrules.engine.base import paths
from groundrules.engine.base.source import BASELINE_PATH, limit_for
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import closest, quoted, unknown
from groundrules.engine.catalogue.detection import LEVELS_PATH, ladder
from groundrules.engine.catalogue.loader import EMACS_LOCK, RULES_FOLDER, catalogue, rule_names, rule_problems
from groundrules.engine.catalogue.rule_file import argument_fault
from groundrules.engine.judging.verdicts import VERDICTS_PATH, verdict_problems
from groundrules.engine.registry.agents import agent_names
from groundrules.engine.rules.rule import Rule
from groundrules.engine.run.baseline import stored_baseline
from groundrules.engine.run.coverage import left_out, setup_left_out
from groundrules.engine.syntax.tree import Node, Problem
from groundrules.engine.workspace import index
from groundrules.engine.workspace.config_files import config_files
from groundrules.engine.workspace.listing import SETUP_FOLDER
from groundrules.engine.workspace.settings import CONFIG_PATH, RuleSetting
from groundrules.engine.workspace.workspace import Workspace, query

_UNREADABLE = {
    "not-utf8": "the file is not UTF-8, so it is not used; save it as UTF-8",
    "too-large": "the file is over {} MiB, so it is not used",
    "denied": "the file cannot be read: permission denied",
    "outside": "the file is a symlink that leaves the workspace, so it is not used",
}


@query
def setup_problems(workspace: Workspace) -> dict[str, tuple[Problem, ...]]:
    found: dict[str, list[Problem]] = {
        CONFIG_PATH: [],
        LEVELS_PATH: list(ladder(workspace)[1]),
        BASELINE_PATH: list(stored_baseline(workspace)[1]),
        VERDICTS_PATH: list(verdict_problems(workspace)),
    }
    config = config_files(workspace)
    unknown_names = (file.told(one) for file in config.files for one in _unknown_names(workspace, file.root))
    for path, problem in (*config.problems, *unknown_names, *rule_problems(workspace)):
        if Path(path).is_absolute():
            found[CONFIG_PATH].append(_in_outside_pack(workspace, Path(path), problem))
        else:
            found.setdefault(path, []).append(problem)
    for path in (CONFIG_PATH, LEVELS_PATH):
        misnamed = path.removesuffix(".yml") + ".yaml"
        if workspace.source(misnamed).text:
            advice = f"groundrules does not read this file; name it `{Path(path).name}`"
            found[misnamed] = [Problem(workspace.document(misnamed).first_line, advice)]
    for path in found:
        if message := _UNREADABLE.get(workspace.source(path).problem or ""):
            found[path] = [Problem(Span(0, 0), message.format(limit_for(path) >> 20))]
    # A baseline or verdicts may be yet to be written, and nothing passes for want of them.
    for path in (*found, *_links_to_rules(workspace)):
        if path not in (BASELINE_PATH, VERDICTS_PATH) and (fault := _link_fault(workspace, path)):
            found[path] = [Problem(Span(0, 0), fault)]
    return {path: tuple(sorted(set(problems))) for path, problems in found.items() if problems}


def _links_to_rules(workspace: Workspace) -> list[str]:
    """Those that may stand for a folder. The loader has named each rule file that it could not read."""
    links = index.links_under(workspace, RULES_FOLDER)
    below = (path for path in links if not (path.endswith(".md") or paths.name(path).startswith(EMACS_LOCK)))
    return [SETUP_FOLDER, RULES_FOLDER, *below]


def _link_fault(workspace: Workspace, path: str) -> str | None:
    if not (target := workspace.link_text(path)):
        return None
    if index.leads_to_nothing(workspace, path):
        return f"this symlink points at {quoted(target)}, which leads to nothing"
    return _UNREADABLE["outside"] if workspace.real_path(path) is None else None


def _in_outside_pack(workspace: Workspace, file: Path, problem: Problem) -> Problem:
    """Told on the config, and without the file's words: it may be any file on the machine."""
    root = config_files(workspace).files[-1].root
    packs = root and (root.get("packs") or root.get("extend"))
    line = workspace.pack_source(file).text.count("\n", 0, problem.span.start) + 1
    message = f"{quoted(file.name)} in a pack is broken at line {line}; `groundrules test-rules` on the pack says how"
    return Problem(packs.label_span if packs else Span(0, 0), message)


def broken_rules_note(workspace: Workspace) -> str:
    """For a message about an unknown rule, which may be one that did not load."""
    if not (problems := rule_problems(workspace)):
        return "".join(f" ({left_out(path).message})" for path in setup_left_out(workspace)[:1])
    path, problem = problems[0]
    if Path(path).is_absolute():
        return " (a rule of a pack did not load; `groundrules test-rules` says why)"
    return f" ({quoted(path)} did not load: {problem.message})"


def _unknown_names(workspace: Workspace, root: Node | None) -> Iterator[Problem]:
    rules, names = catalogue(workspace), rule_names(workspace)
    for trail, node in root.walk() if root else ():
        inner = trail[2:] if trail[:1] == ("overrides",) else trail
        match inner:
            case ("select" | "ignore", int()) if node.text not in names:
                yield _unknown("rule or category", node.text or "", node.span, names)
            case ("rules", str(category)) if category in names - rules.keys():
                message = f"{quoted(category)} is a category; `rules` takes ids, and `ignore` takes both"
                yield Problem(node.label_span, message)
            case ("rules", str(rule)) if rule not in rules:
                yield _unknown("rule", rule, node.label_span, set(rules))
            case ("rules", str(rule), "options", str(option)) if rule in rules:
                yield from _option_problem(rules[rule], option, node)
            case ("rules", str(rule), str(key)) if rule in rules and key not in RuleSetting._fields:
                if closest(key, RuleSetting._fields):
                    yield _unknown("key", key, node.label_span, set(RuleSetting._fields))
                else:
                    yield from _option_problem(rules[rule], key, node)
            case ("escalate", int(), "rule") if node.text not in rules:
                yield _unknown("rule", node.text or "", node.span, set(rules))
            case ("escalate", int(), "agent") if node.text not in agent_names():
                yield _unknown("agent", node.text or "", node.span, set(agent_names()))
            case ("factors", str(category)) if category not in names - rules.keys():
                yield _unknown("category", category, node.label_span, names - rules.keys())


def _unknown(what: str, name: str, span: Span, known: set[str]) -> Problem:
    return Problem(span, unknown(what, name, known))


def _option_problem(rule: Rule, option: str, node: Node) -> Iterator[Problem]:
    names = (check.name for check in rule.checks if check.type == "mechanical")
    faults = [argument_fault(name, option, node.plain()) for name in names]
    if all(faults):
        yield Problem(node.label_span, next(filter(None, faults), f"`{rule.id}` has no options"))

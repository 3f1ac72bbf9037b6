"""`groundrules: ignore` comments that hide nothing."""

import re
from collections.abc import Iterator

from groundrules.engine.base.findings import Fix, Issue
from groundrules.engine.base.keeping import grouped
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import closest, quoted
from groundrules.engine.rules.checking import Target, check
from groundrules.engine.rules.rule import names_of
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.removal import stands_alone, whole_lines
from groundrules.engine.syntax.suppressions import Suppression, suppressions
from groundrules.engine.workspace.index import sees_every_file


@check(runs_last=True)
def unused_suppression(target: Target) -> Iterator[Issue]:
    document = target.document
    by_comment = grouped((one.comment, one) for one in document.once(suppressions))
    if not by_comment:
        return
    known, settled = names_of(target.catalogue.rules(target.workspace)), _settled_names(target)
    for named in by_comment.values():
        for position, one in enumerate(named):
            # Beside a word that is no name, `security` is most likely a word of a reason.
            beside = named[position - 1 : position + 2] if position and "-" not in one.name else ()
            if one.name in known and any(other.name not in known for other in beside):
                continue
            if one.name in settled and one not in target.suppressions_used:
                where = "in this file" if one.lines is None else "here"
                message = f"{quoted(one.name)} finds nothing {where}, so this could only hide a future fault"
                yield Issue(one.span, message, "remove it", _removal(document, named, position))
            elif one.name not in known:
                near = closest(one.name, known, 0.6 if position == 0 else 0.8)
                yield from _unknown(document, one, near, position)


def _settled_names(target: Target) -> set[str]:
    """The rules and categories that have said all that they could. A model may yet answer a semantic rule."""
    concluded = target.rules_concluded if sees_every_file(target.workspace) else []
    done = {rule.id for rule in concluded if all(one.type != "semantic" for one in rule.checks)}
    rules = target.catalogue.rules(target.workspace).values()
    open_categories = {rule.category for rule in rules if rule.id not in done and rule.is_for(target.file)}
    return done | ({rule.category for rule in concluded} - open_categories)


def _unknown(document: Document, one: Suppression, near: str | None, position: int) -> Iterator[Issue]:
    message = f"no rule is named {quoted(one.name)}, so nothing is ignored"
    advice = "`groundrules rules` lists the rules and categories"
    if near:
        fix = document.replace(one.span, near, f"Change to {near}", safe=False)
        yield Issue(one.span, f"{message}; did you mean `{near}`?", advice, fix)
    elif position == 0:  # later words may be a reason, written without its ` -- `
        yield Issue(one.span, message, advice)


def _removal(document: Document, named: list[Suppression], position: int) -> Fix | None:
    one, title = named[position], f"Remove {named[position].name}"
    if position > 0:
        return document.replace(Span(named[position - 1].span.end, one.span.end), "", title, safe=True)
    if len(named) > 1:
        following = named[1]
        # Words of a reason must not become the first name.
        if "-" not in following.name:
            return None
        return document.replace(Span(one.span.start, following.span.start), "", title, safe=True)
    start, end = one.comment
    if not document.text.endswith("-->", start, end):
        return None  # an open comment runs on over the user's text
    if stands_alone(document, one.comment):
        start, end = whole_lines(document, one.comment)
    elif document.text[end : end + 1] in ("", "\n"):
        start = len(document.text[:start].rstrip(" \t"))
        if re.fullmatch(r"[-*+>\d.) \t]*", document.text[document.text.rfind("\n", 0, start) + 1 : start]):
            return None  # it would leave an empty bullet
    has_reason = document.text[one.span.end : one.comment.end].strip() != "-->"
    return document.replace(Span(start, end), "", "Remove the comment", safe=not has_reason)

"""Tells text that was written for this repository from boilerplate. It uses no words of any language."""

from collections.abc import Iterable, Sequence

from groundrules.engine.report.reach import Reach
from groundrules.engine.report.shares import Share, constants, share_of
from groundrules.engine.report.templates import written
from groundrules.engine.run.results import FileResult
from groundrules.engine.syntax.document import Document


def true_names(own: Sequence[FileResult], reach: Reach) -> Share:
    """The more that always loads, the more it must name."""
    enough = constants("enough")
    # Agent files that name each other tell nothing of the project.
    named = len(frozenset[str]().union(*(one.named for one in own)) - {one.file.path for one in own})
    lack = f"names {named or 'none'} of the project's paths and commands"
    tokens = max(reach.tokens_at_start.values(), default=0)
    if (by_length := tokens / enough["tokens_per_name"]) > enough["true_names"]:
        return share_of(named / by_length, f"{lack} for about {tokens:,} always-loaded tokens")
    return share_of(named / enough["true_names"], lack)


def explained_text(documents: Iterable[Document]) -> Share:
    """A line such as "Write clean code" neither names anything nor has room to say when or why."""
    limits, statements = constants("statements"), dict[bytes, bool]()
    for document in documents:
        statements |= document.once(_statements)
    total = sum(map(len, statements))
    short = [text for text in statements if len(text) < limits["full_bytes"]]
    lost = sum(len(text) * (1 - limits["short_with_name"] * statements[text]) for text in short)
    if not total:
        return share_of(0, "no prose")
    lack = f"{sum(map(len, short)) / total:.0%} of the prose is lines too short to say when or why"
    return share_of((1 - lost / total) / limits["enough"], lack)


def _statements(document: Document) -> dict[bytes, bool]:
    """Each with whether it holds code or a link. In bytes, scripts differ less than in letters or words."""
    markdown = document.markdown
    naming = {span.block for span in markdown.code_spans} | {link.block for link in markdown.links}
    prose = (block for block in document.once(written) if block.kind != "code")
    return {
        " ".join(document.slice(one.span).split()).encode(errors="replace"): one in naming for one in prose
    }

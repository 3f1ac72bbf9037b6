"""What an extracted skill or rule is called, and how a skill is described. All of it is the section's own words."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, count

from groundrules.engine.agents.discovery import agent_files
from groundrules.engine.agents.files import AgentFile
from groundrules.engine.base import paths
from groundrules.engine.base.wording import listed
from groundrules.engine.refactoring.sections import Section, parents_of, plain_title, sections_of
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace.workspace import Workspace

_LONGEST_NAME = 48
_MOST_TOPICS = 5


def free_name(workspace: Workspace, section: Section, places: list[str]) -> str:
    """A name is ASCII, so a title in another script leaves it to a path."""
    stem = next(filter(None, map(_slug, (section.title, *map(paths.stem, places)))), "notes")
    taken = {name for name, _ in _named_files(workspace)}
    return next(name for name in chain([stem], (f"{stem}-{at}" for at in count(2))) if name not in taken)


def namesake(workspace: Workspace, name: str) -> str | None:
    """A skill or a command that a new skill of that name could hide."""
    rivals = ((one, file) for one, file in _named_files(workspace) if file.kind in ("skill", "command"))
    return next((file.path for one, file in rivals if one == name), None)


def _named_files(workspace: Workspace) -> Iterator[tuple[str, AgentFile]]:
    for one in agent_files(workspace).values():
        if not one.published:
            yield paths.name(paths.parent(one.path)) if one.kind == "skill" else paths.stem(one.path), one


def _slug(text: str) -> str:
    words = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", words))[:_LONGEST_NAME].strip("-")


def description_of(document: Document, section: Section, places: list[str]) -> str:
    titles = [plain_title(document, one) for one in (*parents_of(document, section.heading), section.heading)]
    inner = [one.title for one in document.once(sections_of) if one.heading.heading is section.heading]
    topics = listed([*filter(None, inner)][:_MOST_TOPICS] or places[:_MOST_TOPICS])
    subject = " / ".join(filter(None, titles))
    covers = f" It covers {topics}." if topics and subject else ""
    subject = subject or topics or document.markdown.title(section.heading)
    text = f"This project's instructions on {subject}. Use when a task involves that.{covers}"
    return re.sub("[<>]", "", text)  # the Agent Skills format allows no tags

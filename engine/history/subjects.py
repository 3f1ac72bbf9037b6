"""The files and folders that a section is about. Only the present tree decides, so all clones agree."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from groundrules.engine.base import paths
from groundrules.engine.history.homes import code_names
from groundrules.engine.history.question import Question
from groundrules.engine.history.sources import holds_code, is_prose
from groundrules.engine.registry.cues import says
from groundrules.engine.workspace.listing import SETUP_FOLDER

_PATH = re.compile(
    r"(?<![A-Za-z0-9_.@+/%:-])[A-Za-z0-9_@+%-]*+[./][A-Za-z0-9_.@+/%-]++|(?<![\w./-])[\w-]++/|(?<=`)[\w.-]++(?=`)"
    r"|(?<=`)[^`\n/]{1,80}+/[^`\n]{1,200}+(?=`)|(?<=\]\(<)[^>\n#]{1,260}",
    re.ASCII,
)
_TERM = re.compile(r"[A-Z]{3,}+(?![a-z])|[A-Z]?[a-z]{2,}+")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|e|s)$")
_MOST_FILES, _MOST_FOLDERS = 24, 12
_MOST_NAMESAKES = 2
_FROM_A_FOLDER = 4
_MOST_LOOKED_AT = 400  # in one folder


class Subjects(NamedTuple):
    """Each with the word by which the section names it; none for the document's own folder."""

    files: dict[str, str]
    folders: dict[str, str]


def terms_in(text: str) -> set[str]:
    """The stems of its words, and of the parts of its code names."""
    return set(map(_stem, set(_TERM.findall(text))))


@lru_cache(maxsize=1 << 15)
def _stem(word: str) -> str:
    return _ENDING.sub("", word.lower())


def may_be_shown(path: str) -> bool:
    """To a model: text that the team shares, and no store of secrets."""
    is_private = says("private-file", path) or path.startswith(SETUP_FOLDER)
    return not is_private and (holds_code(path) or (is_prose(path) and not says("record-of-the-past", path)))


class SubjectFinder:
    def __init__(self, question: Question, homes: dict[str, str]) -> None:
        self._listing, self._homes = question.listing, homes
        self._left_out = {*question.documents, *self._listing.links, *self._listing.through_links}
        self._left_out |= self._listing.files - self._listing.tracked
        self._inside: dict[str, list[tuple[str, set[str]]]] = {}

    def of(self, document: str, own_folder: str, text: str) -> Subjects:
        files, folders = dict[str, str](), dict[str, str]()
        for written in dict.fromkeys(_PATH.findall(text)):
            for path in self._places(document, written):
                if path in self._listing.children:
                    folders.setdefault(path, written.rstrip("."))
                elif self._is_shown(path):
                    files.setdefault(path, written.rstrip("."))
        for name in code_names(text):
            if (home := self._homes.get(name)) and self._is_shown(home):
                files.setdefault(home, name)
        if own_folder and not files and not folders:
            folders[own_folder] = ""
        folders = dict(islice(folders.items(), _MOST_FOLDERS))
        terms = terms_in(text) if folders else set()
        for folder, written in folders.items():
            for path in self._likeliest(folder, terms):
                files.setdefault(path, written)
        return Subjects(dict(islice(files.items(), _MOST_FILES)), folders)

    def _is_shown(self, path: str) -> bool:
        return path not in self._left_out and may_be_shown(path)

    def _places(self, document: str, written: str) -> list[str]:
        listing, tail = self._listing, unquote(written).rstrip(".").strip("/").removeprefix("@")
        name = paths.name(tail)
        if name not in listing.folders_by_entry or tail.startswith(SETUP_FOLDER):
            return []
        for folder in paths.ancestors(document):
            if (path := paths.join(folder, tail)) and (path in listing.files or path in listing.children):
                return [path]
        if "/" not in written and "." not in written:
            return []  # a plain word that some deep folder happens to be called
        namesakes = (paths.child(folder, name) for folder in listing.folders_by_entry[name])
        found = sorted(path for path in namesakes if path.endswith(f"/{tail}"))
        found = [path for path in found if paths.is_within(path, paths.parent(document))] or found
        return found if len(found) <= _MOST_NAMESAKES else []

    def _likeliest(self, folder: str, terms: set[str]) -> list[str]:
        """All the source of a small folder; of a larger one, the files whose whole name the section's words spell."""
        if folder not in self._inside:
            source = (path for path in islice(self._walk(folder), _MOST_LOOKED_AT) if holds_code(path))
            self._inside[folder] = [(path, terms_in(paths.stem(path))) for path in source]
        inside = self._inside[folder]
        if len(inside) > _FROM_A_FOLDER:
            inside = sorted(
                (one for one in inside if one[1] and one[1] <= terms), key=lambda one: -len(one[1])
            )
        return list(islice((path for path, _ in inside if self._is_shown(path)), _FROM_A_FOLDER))

    def _walk(self, folder: str) -> Iterator[str]:
        """The nearest first."""
        children, queue = self._listing.children, [folder]
        for at in queue:
            for path in (paths.child(at, name) for name in sorted(children[at])):
                if path in children:
                    queue.append(path)
                elif path in self._listing.files:
                    yield path

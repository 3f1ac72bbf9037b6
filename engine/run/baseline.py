"""`.groundrules/baseline.json`: the findings that a team has accepted for now."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, get_args

from groundrules.engine.base import limits
from groundrules.engine.base.edits import newline_of
from groundrules.engine.base.findings import Finding, Size, Unit
from groundrules.engine.base.source import BASELINE_PATH
from groundrules.engine.base.text import Span
from groundrules.engine.base.wording import quoted
from groundrules.engine.base.writing import LeftAloneError, write_file
from groundrules.engine.syntax.tree import Problem, to_line_end
from groundrules.engine.workspace.index import leads_to_nothing, sees_every_file
from groundrules.engine.workspace.listing import SETUP_FOLDER
from groundrules.engine.workspace.workspace import Workspace, keyed_query, query

FORMAT_VERSION = 1
_KEYS = ("file", "rule", "fingerprint")
_UNITS: tuple[Unit, ...] = get_args(Unit)
_VERSION = re.compile(r'"format_version"\s*:\s*(\d+)')
_FLAT_OBJECT = re.compile(r'\{(?>[^{}\[\]"]|"(?>[^"\\\n]|\\.)*+")*+\}')

Entry = dict[str, Any]


class BaselineError(Exception):
    """The baseline cannot be written."""


@query
def stored_baseline(workspace: Workspace) -> tuple[list[Entry], list[Problem]]:
    """The entries, and what is wrong with the file. Around a merge conflict, both sides' entries count."""
    source = workspace.source(BASELINE_PATH)
    if source.problem:
        return [], []
    try:
        data = json.loads(source.text)
    except (ValueError, RecursionError) as error:
        message = "not valid JSON; after a merge conflict, run `groundrules check --write-baseline`"
        span = to_line_end(source.text, getattr(error, "pos", 0))
        return _entries(_salvaged(source.text)), [Problem(span, message)]
    match data:
        case {"format_version": version, "findings": list(findings)} if version == FORMAT_VERSION:
            return _entries(findings), []
    version = _VERSION.search(source.text)
    message = f"this release of groundrules reads `format_version` {FORMAT_VERSION} with a list of `findings`"
    return [], [Problem(Span(*version.span(1)) if version else to_line_end(source.text, 0), message)]


def _salvaged(text: str) -> Iterator[object]:
    for written in _FLAT_OBJECT.findall(text):
        with suppress(ValueError):
            yield json.loads(written)


def _entries(items: Iterable[object]) -> list[Entry]:
    whole = (item for item in items if isinstance(item, dict) and item.keys() >= set(_KEYS))
    return [item | {key: str(item[key]) for key in _KEYS} for item in whole]


@keyed_query
def accepted(workspace: Workspace) -> Iterator[tuple[str, str]]:
    """By file: the fingerprints accepted in it."""
    return ((entry["file"], entry["fingerprint"]) for entry in stored_baseline(workspace)[0])


def recorded_amounts(entry: Entry) -> dict[Unit, int]:
    """Each unit is a key of the entry itself, as only flat entries are found around a merge conflict."""
    return {unit: entry[unit] for unit in _UNITS if isinstance(entry.get(unit), int)}


def write_baseline(workspace: Workspace, findings: Iterable[Finding], dropped: Iterable[Entry]) -> int:
    """Add the findings to the stored entries, less the `dropped`. Returns how many entries it then has."""
    source, real = workspace.source(BASELINE_PATH), _replaceable_file(workspace)
    kept = {_identity(entry): entry for entry in stored_baseline(workspace)[0]}
    may_tighten = sees_every_file(workspace)
    for one in findings:
        identity = (one.file, one.rule, one.fingerprint)
        # A note that someone added to a stored entry stays.
        entry = kept.get(identity) or dict(zip(_KEYS, identity, strict=True))
        kept[identity] = _with_size(entry, one.size, may_tighten) if one.size else entry
    for entry in dropped:
        kept.pop(_identity(entry), None)
    # Sorted, one entry a line and no line numbers: branches that touch different files change different lines.
    # Commas have lines of their own, or adding a last entry would change the line before it too.
    lines = "\n    ,\n".join(f"    {json.dumps(kept[identity])}" for identity in sorted(kept))
    text = f'{{\n  "format_version": {FORMAT_VERSION},\n  "findings": [\n{lines}\n  ]\n}}\n'
    text = "\ufeff" * source.has_bom + text.replace("\n", newline_of(source.raw))
    try:
        as_read = None if source.problem else source.raw.encode()
        write_file(workspace.root / real, text.encode(), as_read, limits.BASELINE_BYTES)
    except LeftAloneError as error:
        raise BaselineError(f"{BASELINE_PATH} was left alone: {error}") from None
    workspace.files_changed([BASELINE_PATH, real])
    return len(kept)


def _replaceable_file(workspace: Workspace) -> str:
    """The baseline's real path. Raises `BaselineError` where a write would lose or hide something."""
    source, real = workspace.source(BASELINE_PATH), workspace.real_path(BASELINE_PATH)
    if real is None:
        raise BaselineError(f"{BASELINE_PATH} leads out of the workspace")
    # Making its target would hide that the config and the rules are missing.
    if leads_to_nothing(workspace, SETUP_FOLDER):
        raise BaselineError(f"{BASELINE_PATH} was not written: {SETUP_FOLDER} is a symlink to nothing")
    if source.problem not in (None, "missing", "dangling") or real in workspace.listing().left_out:
        reason = "it cannot be read, so its entries would be lost"
        raise BaselineError(f"{BASELINE_PATH} was left alone: {reason}")
    version = _VERSION.search(source.text)
    is_another_file = source.text.strip() and not (version and '"findings"' in source.text)
    if is_another_file and real != BASELINE_PATH:
        raise BaselineError(
            f"{BASELINE_PATH} was left alone: it leads to {quoted(real)}, which is no baseline; change the symlink"
        )
    if version and version[1] != str(FORMAT_VERSION):
        raise BaselineError(f"{BASELINE_PATH} was written by a newer groundrules")
    return real


def _with_size(entry: Entry, size: Size, may_tighten: bool) -> Entry:
    least = {} if may_tighten else recorded_amounts(entry)
    amounts = least | {unit: max(amount, least.get(unit, 0)) for amount, unit in size.amounts}
    sized: Entry = {key: value for key, value in entry.items() if key not in _UNITS}
    sized.update(amounts.items())
    return sized | {"total": size.total} if size.total else sized


def _identity(entry: Entry) -> tuple[str, ...]:
    return tuple(entry[key] for key in _KEYS)

"""Works out the answer, and no more of it than a change has outdated."""

from collections.abc import Collection, Iterator

from groundrules.engine.base.caching import digest
from groundrules.engine.base.source import read_source
from groundrules.engine.history.cache import Kept
from groundrules.engine.history.definitions import SUBCOMMAND
from groundrules.engine.history.drift import drifts_of
from groundrules.engine.history.homes import code_names, homes_of
from groundrules.engine.history.lost_entries import lists_entries
from groundrules.engine.history.members import false_claims, words_to_seek
from groundrules.engine.history.question import Question
from groundrules.engine.history.research import research
from groundrules.engine.history.sightings import spelled_as, witnesses
from groundrules.engine.history.sources import holds_code, reading_once
from groundrules.engine.history.survivors import Suspect, survivors
from groundrules.engine.history.suspects import names_in, subcommands_in
from groundrules.engine.workspace.history import SEARCHED, Past, Pasts

_SPARSE = "this is a sparse checkout, so no name of the code can be shown to be gone"


def answer(question: Question, basis: str, stamps: dict[str, str], kept: Kept) -> Kept:
    root, listing = question.root, question.listing
    changed = {path for path, stamp in stamps.items() if not stamp or kept.stamps.get(path) != stamp}
    texts = {path: read_source(root / path).text for path in question.documents}
    own = [path for path in texts if path not in question.published and not listing.left_out]
    words = {path: _words(question, texts[path]) for path in own}
    sought = set[str]().union(*words.values(), *(words_to_seek(texts[path]) for path in own))
    code = dict.fromkeys(sorted(filter(holds_code, listing.files - listing.links - texts.keys())))
    named = {name for path, _ in question.described for name in code_names(texts[path])}
    with reading_once({*spelled_as(sought), *map(str.encode, named)}):
        seen = witnesses(root, code, sought, kept.witnesses, changed | (kept.stamps.keys() - stamps.keys()))
        stems = {name.partition(".")[0] for name in listing.folders_by_entry}
        absent = {
            path: {word for word in words[path] if not seen[word] and word not in stems} for path in own
        }
        homes = homes_of(question, named, kept.homes, changed)
        asked = digest([basis, texts, homes, [sorted(ones) for ones in absent.values()]])
        researched, rests_on, watches = kept.researched, kept.rests_on, kept.watches
        if asked != kept.asked or any(path in rests_on or lists_entries(path) for path in changed):
            researched, read, watches, broke_off = research(question, texts, absent, homes)
            rests_on, asked = sorted(read), "" if broke_off else asked
        files = _confirmed(question, code, researched.files)
        for path in own:
            for claim, home in false_claims(question, texts[path], seen):
                files.setdefault(path, {}).setdefault("member", {})[claim.key] = Past((), {}, home)
        history = researched._replace(files=files, drifts=drifts_of(question, watches))
    if listing.left_out and not history.note:
        history = history._replace(extent="partial", note=_SPARSE)
    return Kept(basis, stamps, history, seen, asked, researched, rests_on, homes, watches)


def _words(question: Question, text: str) -> set[str]:
    return names_in(text) | {SUBCOMMAND + word for word in subcommands_in(text, question.programs)}


def _confirmed(question: Question, code: Collection[str], files: dict[str, Pasts]) -> dict[str, Pasts]:
    """Without the names that a thorough search finds after all."""
    alive = survivors(question.root, code, {one for pasts in files.values() for one in _suspects(pasts)})
    return {
        path: {
            family: {
                word: past for word, past in by_word.items() if Suspect(word, past.losses[0]) not in alive
            }
            for family, by_word in pasts.items()
        }
        for path, pasts in files.items()
    }


def _suspects(pasts: Pasts) -> Iterator[Suspect]:
    return (Suspect(word, past.losses[0]) for one in SEARCHED for word, past in pasts.get(one, {}).items())

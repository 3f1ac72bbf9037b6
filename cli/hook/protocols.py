"""Reads an agent's hook event and words the answer, by `stop_hook.protocol` of the agent's registry file."""

import json
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from groundrules.cli.errors import UsageError

# `make docs` copies the protocols here, because loading YAML would take as long as all the rest.
_PROTOCOLS_FILE = "hook-protocols.json"
_MESSAGE = "MESSAGE"
_WANTED = "standard input must hold the agent's hook event, as one JSON object"

Event = Mapping[str, Any]
Condition = Mapping[str, Sequence[object]]  # an event meets it if any of these keys has one of its values


class Protocol(NamedTuple):
    session: Sequence[str]  # the keys that may name the session
    start: Condition
    stop: Condition
    block: Mapping[str, Any]  # the answer that makes it go on, with MESSAGE for the text
    folder: str = "cwd"  # the key of the folder in which it works, or of a list of them
    again: str = "stop_hook_active"  # the key that is set when a hook has already made it go on
    afresh: Mapping[str, Sequence[object]] = {}  # a start that forgets the session's earlier work
    interrupted: Mapping[str, Sequence[object]] = {}  # a stop that the agent did not choose
    also_run_by: Sequence[str] = ()  # agents that run its hooks too, and send their own events
    sign: str = ""  # a key that tells its events from theirs
    aliases: Sequence[str] = ()

    def session_in(self, event: Event) -> str:
        return next((str(event[key]) for key in self.session if event.get(key)), "")

    def folder_in(self, event: Event) -> Path:
        named, here = event.get(self.folder), Path.cwd()
        listed = named if isinstance(named, list) else [named]
        folders = [Path(one) for one in listed if isinstance(one, str) and Path(one).is_dir()]
        return here if not folders or any(map(here.samefile, folders)) else folders[0]

    def blocking(self, message: str) -> str:
        return json.dumps(self.block).replace(json.dumps(_MESSAGE), json.dumps(message))


def protocols() -> dict[str, Protocol]:
    file = Path(*import_module("groundrules.registry").__path__, _PROTOCOLS_FILE)
    return {name: Protocol(**fields) for name, fields in json.loads(file.read_bytes()).items()}


def agent_ids() -> dict[str, str]:
    """Each id that `--agent` takes, to the name of its registry file."""
    return {one: name for name, protocol in protocols().items() for one in (name, *protocol.aliases)}


def read_event(content: bytes) -> Event:
    try:
        # Cursor on Windows sends a byte order mark.
        event = json.loads(content.decode("utf-8-sig", errors="replace"))
    except (ValueError, RecursionError) as error:
        cause = "it is not UTF-8" if b"\0" in content else error if content.strip() else "it is empty"
        raise UsageError(f"{_WANTED}: {cause}") from None
    if not isinstance(event, dict):
        raise UsageError(_WANTED)
    return event


def protocol_of(agent: str, event: Event) -> Protocol:
    """That of the agent which sent the event to the hook registered for `agent`."""
    known = protocols()
    own = known[agent_ids()[agent]]
    return next((one for one in (own, *map(known.__getitem__, own.also_run_by)) if one.sign in event), own)


def meets(event: Event, condition: Condition) -> bool:
    return any(event.get(key) in values for key, values in condition.items())

"""Packs judgment requests into few prompts, and unpacks the replies."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from groundrules.engine.run.judgments import HOW_TO_JUDGE

Request = dict[str, Any]

_BATCH_CHARACTERS = 60_000
_BATCH_REQUESTS = 80  # bounds the reply, which is the slow part
_OF_THE_RULE = ("question", "criteria")


def batches(requests: Iterable[Request]) -> Iterator[list[Request]]:
    batch: list[Request] = []
    size = 0
    for request in requests:
        if batch and (size + len(request["content"]) > _BATCH_CHARACTERS or len(batch) == _BATCH_REQUESTS):
            yield batch
            batch, size = [], 0
        batch.append(request)
        size += len(request["content"])
    if batch:
        yield batch


def judgment_prompt(batch: list[Request]) -> str:
    """The last line is JSON, for a judge that is a script. Each rule's question is stated once."""
    task = {
        "rules": {request["rule"]: {key: request[key] for key in _OF_THE_RULE} for request in batch},
        "requests": [{key: request[key] for key in request if key not in _OF_THE_RULE} for request in batch],
    }
    return (
        f"You are checking the instruction files of coding agents. {HOW_TO_JUDGE}\n\n"
        "Answer every request. Use no tools. Print only a JSON array of objects with the keys "
        "id, verdict, reason and quote.\n\n"
        f"{json.dumps(task, ensure_ascii=False)}\n"
    )


def responses_in(reply: object) -> list[object]:
    """A reply is an array of responses, an object that holds one such array, or a lone response."""
    if isinstance(reply, dict) and "id" not in reply:
        arrays = [value for value in reply.values() if isinstance(value, list)]
        return arrays[0] if len(arrays) == 1 else [reply]
    return reply if isinstance(reply, list) else [reply]

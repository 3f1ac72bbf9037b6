"""A minimal editor: it talks to a language server over stdio, and times the answers."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from time import perf_counter, sleep
from typing import Any

import psutil

Message = dict[str, Any]
PAUSE_BETWEEN_KEYS = 0.02


class Editor:
    """Starts a server and opens one file. `start_up` is the time from the spawn to its first diagnostics."""

    def __init__(self, command: list[str], root: Path, file: Path) -> None:
        started = perf_counter()
        self._process = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._uri, self._version, self._requests = file.as_uri(), 1, 0
        self.is_indexed = False
        self.text = file.read_text(encoding="utf-8")
        self._request("initialize", {"processId": None, "rootUri": root.as_uri(), "capabilities": {}})
        self._send({"method": "initialized", "params": {}})
        document = {"uri": self._uri, "languageId": "markdown", "version": 1, "text": self.text}
        self._send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        self._wait_for(self._is_current_diagnostics)
        self.start_up = perf_counter() - started

    def __enter__(self) -> "Editor":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()

    def wait_until_indexed(self) -> None:
        if not self.is_indexed:
            self._wait_for(lambda _: self.is_indexed)

    def edit(self, text: str) -> float:
        """Seconds from sending the text to its diagnostics."""
        self._version += 1
        document = {"uri": self._uri, "version": self._version}
        started = perf_counter()
        self._send(
            {
                "method": "textDocument/didChange",
                "params": {"textDocument": document, "contentChanges": [{"text": text}]},
            }
        )
        self._wait_for(self._is_current_diagnostics)
        return perf_counter() - started

    def typed(self, text: str) -> float:
        """An edit, and then the pause before the next key."""
        taken = self.edit(text)
        sleep(PAUSE_BETWEEN_KEYS)
        return taken

    def ask(self, feature: str, line: int, character: int) -> float:
        position = {"line": line, "character": character}
        params: Message = {"textDocument": {"uri": self._uri}, "position": position}
        if feature == "codeAction":
            params |= {"range": {"start": position, "end": position}, "context": {"diagnostics": []}}
        started = perf_counter()
        self._request(f"textDocument/{feature}", params)
        return perf_counter() - started

    def megabytes(self) -> float:
        return psutil.Process(self._process.pid).memory_info().rss / 1e6

    def cpu_seconds(self) -> float:
        """So far, with git's. On a busy machine this is steadier than the clock."""
        return sum(psutil.Process(self._process.pid).cpu_times()[:4])

    def _is_current_diagnostics(self, message: Message) -> bool:
        if message.get("method") != "textDocument/publishDiagnostics":
            return False
        return (message["params"]["uri"], message["params"].get("version")) == (self._uri, self._version)

    def _request(self, method: str, params: Message) -> None:
        self._requests += 1
        self._send({"id": self._requests, "method": method, "params": params})
        reply = self._wait_for(
            lambda message: message.get("id") == self._requests and "method" not in message
        )
        if "error" in reply:
            raise RuntimeError(f"{method} failed: {reply['error']}")

    def _send(self, message: Message) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()

    def _wait_for(self, is_wanted: Callable[[Message], bool]) -> Message:
        while True:
            headers = dict(
                line.split(b":", 1) for line in iter(lambda: self._process.stdout.readline().strip(), b"")
            )
            if not headers:
                raise RuntimeError("the server has exited")
            message = json.loads(self._process.stdout.read(int(headers[b"Content-Length"])))
            if message.get("method") == "groundrules/status" and not message["params"]["preliminary"]:
                self.is_indexed = True
            if (
                message.get("method") == "window/logMessage"
            ):  # a rule that crashes is quick for the wrong reason
                raise RuntimeError(message["params"]["message"])
            if is_wanted(message):
                return message

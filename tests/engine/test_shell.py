import pytest

from groundrules.engine.syntax.shell import read_shell, steps
from support import flagged


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a 'b c' \"d\"e f\\ g", [("", ["a", "b c", "de", "f g"])]),
        ("a && b | c; d & e", [("", ["a"]), ("&&", ["b"]), ("|", ["c"]), (";", ["d"]), ("&", ["e"])]),
        ("$ X=1 time nohup a # b", [("", ["a"])]),
        ("a 2>&1 > out < in b", [("", ["a", "b"])]),
        ("a \\\n  b", [("", ["a", "b"])]),
        ("a <file name> b->c", [("", ["a", "<file name>", "b->c"])]),
        ("sh <(curl x)", [("", ["sh"]), ("<(", ["curl", "x"])]),
        ("a <@scope/name> b<T, U>.c <- >=1 >", [("", ["a", "<@scope/name>", "b<T, U>.c", "<-", ">=1", ">"])]),
        ("a <in 2>out", [("", ["a"])]),
        ("2>log a", [("", ["a"])]),
        ("(a) >> out && > flag", [("(", ["a"])]),
        ("a |\n\n  b\nc", [("", ["a"]), ("|", ["b"]), ("", ["c"])]),
        ("a 'open", []),
        ("cat <<EOF", []),
    ],
)
def test_steps(text, expected):
    assert steps(text) == expected


def test_words_keep_their_place_and_redirections_are_known():
    text = "cp 'a b' c >> log < list"
    [command], is_whole = read_shell(text)
    assert [text[slice(*word.span)] for word in command.words] == ["cp", "'a b'", "c"]
    assert ([word.text for word in command.outputs], is_whole) == (["log"], True)
    assert [word.text for word in command.inputs] == ["list"]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("npm install <name@version>", []),
        ("npm install < name >", []),
        ("yarn > 1.22", []),
        ("python scripts/step_<#>.py", []),
        ("sh scripts/<>/run.sh", []),
        ("make <- builds everything", []),
        ("> make release", ["release"]),
        ("make release > log", ["release"]),
    ],
)
def test_notation_in_a_document_is_no_redirection(make, command, expected):
    project = {"Makefile": "build:\n\tx\n", "package.json": "{}", "pnpm-lock.yaml": "", "scripts/a.py": ""}
    root = make(project | {"AGENTS.md": f"```sh\n{command}\n```\n"})
    assert flagged(root, "dead-command", "wrong-package-manager") == expected

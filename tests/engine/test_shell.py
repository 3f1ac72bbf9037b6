import pytest

from groundrules.engine.syntax.shell import read_shell, steps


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
        ("a 'open", []),
        ("cat <<EOF", []),
    ],
)
def test_steps(text, expected):
    assert steps(text) == expected


def test_words_keep_their_place_and_outputs_are_known():
    text = "cp 'a b' c >> log"
    [command], is_whole = read_shell(text)
    assert [text[slice(*word.span)] for word in command.words] == ["cp", "'a b'", "c"]
    assert ([word.text for word in command.outputs], is_whole) == (["log"], True)

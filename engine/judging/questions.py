"""What a semantic rule asks."""

from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from groundrules.engine.rules.rule import Rule

_SYNONYMS = {"true": "yes", "yes": "true", "false": "no", "no": "false"}


class Question(NamedTuple):
    rule: str
    text: str
    criteria: tuple[str, ...]
    choices: tuple[str, ...]
    pass_value: str

    def choice(self, verdict: object) -> str | None:
        """The choice that a verdict names, whatever its case. YAML and JSON turn `yes` into `true`."""
        word = _word(verdict).strip().lower() if isinstance(verdict, str | bool) else ""
        by_word = {choice.lower(): choice for choice in self.choices}
        return by_word.get(word) or by_word.get(_SYNONYMS.get(word, ""))


def question_of(rule: Rule) -> Question:
    data = rule.frontmatter
    criteria = data.get("criteria", ())
    passing = _word(data.get("pass_value", "pass"))
    return Question(
        rule=rule.id,
        text=data["question"].strip(),
        criteria=(criteria.strip(),) if isinstance(criteria, str) else tuple(criteria),
        choices=tuple(map(_word, data.get("choices", (passing, "pass" if passing == "fail" else "fail")))),
        pass_value=passing,
    )


@lru_cache(maxsize=256)
def question_digest(question: Question) -> bytes:
    """A verdict answers one wording: a rule that asks something else is pending again."""
    return digest("\0".join((question.rule, question.text, *question.criteria, *question.choices)))


def digest(text: str) -> bytes:
    return sha256(text.encode(errors="replace")).digest()


def _word(value: str | bool) -> str:
    return value if isinstance(value, str) else str(value).lower()

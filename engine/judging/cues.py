"""Words that make a line worth a model's look. They choose what is sent; they never make a finding."""

import re
from collections.abc import Iterator
from functools import lru_cache

from groundrules.engine.base.regex import find_all
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block

_SHORT_PIECE = 1500
_LONGEST_REMEMBERED = 8000


def _any_of(english: str, other_scripts: str) -> str:
    """Chinese and Japanese put no space between words, so their cues take no word boundary."""
    return rf"(?i)\b(?:{english})\b|{other_scripts}"


GENERAL_ADVICE = _any_of(
    r"best practices?|clean(?:ly)?|good|high[- ]quality|properly|proper|(?<!if |when |where )appropriate(?:ly)?|careful(?:ly)?"
    r"|maintainable|readable|robust|efficient(?:ly)?|elegant|meaningful|sensible|gracefully"
    r"|well[- ](?:written|structured|organi[sz]ed|documented|tested)|common sense|thorough(?:ly)?"
    r"|do your best|be (?:smart|helpful|mindful)|bug[- ]free|(?:avoid|no) (?:bugs|mistakes)",
    "最佳实践|高质量|整洁|可读性|可维护|适当|合理|良好"
    "|ベストプラクティス|適切|読みやすい|きれいな|高品質|모범 사례|적절|깔끔|가독성",
)

STYLE_RULE = _any_of(
    r"indent\w*|tabs|[248][- ]spaces?|semicolons?|(?:single|double)[- ]quote[sd]?|trailing (?:commas?|whitespace|newline)"
    r"|line[- ](?:length|width|endings?)|\d{2,3}[- ](?:char\w*|columns?)|final newline|blank lines?|braces"
    r"|import (?:order\w*|sort\w*)|(?:sort|order|group)\w* imports|unused (?:imports?|variables?)",
    "缩进|分号|[单双]引号|行宽|行长|インデント|セミコロン|クォート|들여쓰기|세미콜론|따옴표",
)

STACK_HEADING = (
    r"(?im)^#{2,6} [^\n]{0,40}?(?:\bstack\b|\btechnolog|(?<!ing )\bdependencies\b|\blibraries\b|\bframeworks?\b"
    r"|技术栈|技術スタック|使用技術|기술 스택)"
)

STACK_CLAIM = _any_of(
    r"built (?:with|on|using)|written in|powered by|(?:we|project|repo\w*|app\w*|\w+end|tests?|it) (?:uses?|runs? on)"
    r"|(?:framework|database|orm|bundler|test runner|state management|styling|stack)\W{0,3}:\W{0,3}\w+"
    r"|us(?:es?|ing) [*`]{0,2}(?-i:[A-Z][a-z.]{2,30})[*`]{0,2} (?:for|as)"
    # Libraries that projects often trade for a rival, and whose names are not everyday words.
    r"|jest|vitest|mocha|cypress|playwright|webpack|vite|redux|zustand|mobx|prisma|drizzle|typeorm|sequelize"
    r"|fastify|axios|tailwind|styled-components|flask|django|fastapi|sqlalchemy|cobra|gorm|actix|axum",
    "基于|采用|を採用|기반",
)

PROHIBITION = (
    r"(?i)(?:\b(?:never|do not|don['’]t|must not|forbidden to)\b|禁止|不要|严禁|不得|絶対に|절대)[^\n.。]{0,16}?"
    r"(?:\b(?:push\w*|commit\w*|force|delete|drop|reset|rm|deploy|publish|edit|modify|touch|overwrite|run|read|merge)\b"
    r"|--no-verify|提交|推送|删除|修改|コミット|プッシュ|削除|編集|커밋|푸시|삭제|수정)"
    r"|\b(?:never|do not|don['’]t)\W{1,3}(?:use|call) `[^`\n]{0,60}[ /]"
    r"|(?:コミット|プッシュ|削除|編集)(?:しない|禁止|は禁止)|(?:커밋|푸시|삭제|수정)(?:하지| 금지)"
)

STEP = r"(?im)^[ \t#*]{0,12}(?:\d{1,2}[.)、]|(?:step|phase|步骤|ステップ) ?\d)"

_CUES = (GENERAL_ADVICE, STYLE_RULE, STACK_HEADING, STACK_CLAIM, PROHIBITION, STEP)


def blocks_with(document: Document, cue: str) -> list[Block]:
    """The blocks, other than code, in which a cue stands."""
    found, done = [], 0
    for offset in document.once(_offsets).get(cue, ()):
        if offset >= done and (block := document.markdown.block_at(offset)):
            done = block.span.end
            if block.kind not in ("code", "html"):
                found.append(block)
    return found


def _offsets(document: Document) -> dict[str, list[int]]:
    """Piece by piece, so that a keystroke searches only the piece that it changed."""
    offsets: dict[str, list[int]] = {}
    start = 0
    for piece in _pieces(document.text):
        for cue, offset in _remembered(piece) if len(piece) <= _LONGEST_REMEMBERED else _search(piece):
            offsets.setdefault(cue, []).append(start + offset)
        start += len(piece) + 1
    return offsets


def _pieces(text: str) -> Iterator[str]:
    """One newline lies between each and the next."""
    for section in re.split("\n(?=#)", text):
        yield from re.split("\n(?=\n)", section) if len(section) > _SHORT_PIECE else (section,)


def _search(piece: str) -> tuple[tuple[str, int], ...]:
    return tuple((cue, span.end - 1) for cue in _CUES for span in find_all(cue, piece, trusted=True))


_remembered = lru_cache(maxsize=1024)(_search)

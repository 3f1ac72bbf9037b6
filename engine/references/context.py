"""What the words around a reference say: whether the text claims that it exists."""

import re
from functools import lru_cache
from typing import NamedTuple

from groundrules.engine.base.text import Span
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.markdown import Block


class Sentence(NamedTuple):
    before: str
    after: str


def _words(english: str, others: str = "") -> str:
    """A pattern for whole English words, and for phrases of scripts that do not space their words."""
    return rf"(?<![\w-])(?:{'|'.join(english.split())})(?![\w-])" + "".join(
        f"|{one}" for one in others.split()
    )


# Patterns stay text until a missing reference needs them.
EXAMPLE = _words(
    r"e\.?g examples? for\sinstance such\sas like say samples? imagine suppose hypothetical ex illustrat\w+"
    r" e[jx]emplos? exemples? beispiel\w* z\.\s?b например",
    "例 比如 如\\s*$ 如[:：] 예: 예를 예시",
)
_NEGATION = _words(
    r"never not no don['’]t doesn['’]t avoid without instead\sof rather\sthan forbid\w* nor wrong incorrect bad"
    r" nunca não jamais nicht niemals не никогда",
    "不要 禁止 不得 不是 而非 避免 勿 没有 ❌ 🚫",
)
_CREATION = _words(
    r"""creat(?:e|es|ed|ing) writ(?:e|es|ten|ing) sav(?:e|es|ed|ing) generat(?:e|es|ing) outputs? emits? produces?
    scaffold\w* refactor split mkdir touch cop(?:y|ies|ied) renam(?:e|ing) mov(?:e|ing) extract clon(?:e|ed|ing) download\w*
    (?:add|adding|new)(?=(?:\s+(?!to\b|in\b)\S+){0,4}\s*$)
    export(?:s|ed)?\sto append put place (?:store|record)(?=\s(?:the|it|them|all|your|in|under|\w+s)\b) deliverables? named
    cri(?:ar|e) crear? cré(?:er|ez) erstell\w+ созда\w+""",
    "创建 新建 生成 输出 写入 写到 保存 新增 作成 出力 생성",
)
_CONDITION = _words(r"if whether unless check\sfor look\sfor search\w* detect\w*  either", "如果 若")
ABSENCE = _words(
    r"""removed deleted deprecated legacy obsolete formerly previously former old was were
    used\sto\s(?:be|live|have|hold|contain|exist)
    no\slonger
    renamed replaced retired dropped gone git-?ignored ignored untracked (?:auto-?)?generated created
    at\sruntime optional(?:ly)? planned future todo upcoming proposed tbd yet will\sbe
    (?:if|when|where)\s(?:\w+\s){0,2}(?:exists?|present|available|needed|missing|applicable) if\sany
    (?:not|n['’]t|never)\s(?:\w+\s)?(?:exists?|committed|tracked|checked|included|present)
    (?:other|another|separate|upstream|sibling|external|their|target|user['’]s)\s(?:repo|repository|project)
    or\s(?:similar|equivalent) local[\s-]only""",
    "已删除 已移除 废弃 可选 自动生成 不存在 待 削除 廃止 作成 生成 場合 しない 禁止 삭제 생성 경우 금지",
)
_SPECULATIVE_SECTION = _words(
    r"""examples? samples? templates? outputs? deliverables? proposed planned future roadmap todo suggested
    recommended deprecated legacy removed migration artifacts? generated anti-patterns? bad wrong
    target before(?!\s\w)""",
    "示例 例 输出 模板 计划 出力 예시",
)
_SPECULATIVE_COMMANDS = _words(
    r"""examples? samples? templates? proposed planned future roadmap todo suggested deprecated legacy removed
    anti-patterns? bad wrong before(?!\s\w)""",
    "示例 例 模板 计划 예시",
)
# What is said of one step does not hold for the next.
_EARLIER_CLAUSE = r"^.*;\s(?=\w)|^[\W\d]*(?:when|before|after|while)\b[^,]*,\s(?=\w+\s)"
_IN_ANOTHER_REPOSITORY = (
    r"\b(?:in|from|of) (?:that|the(?! (?:same|current|git|whole|entire|root)\b) [\w./-]+)"
    r" repo(?:sitory)?\b(?! root)"
)
_CONDITION_BEFORE = rf"(?:{_CONDITION})(?:\s+[^\s,，]+){{0,3}}\s*$"
_COMMAND_DOUBT = _words(
    r"""removed deprecated legacy formerly previously no\slonger renamed replaced planned future todo yet etc
    (?:if|when|where)\s(?:\w+\s){0,3}(?:exists?|present|available|configured|defined|applicable|has|using|uses)
    (?:not|n['’]t)\s(?:exist|defined|available|configured) or\s(?:similar|equivalent) depending typically usually
    add\s(?:\w+\s){0,2}(?:scripts?|targets?) (?:other|another|separate|upstream|their|your)\s(?:repo|project)""",
    "已删除 已移除 废弃 不存在 如果 削除 廃止 場合 しない 禁止 삭제 경우 금지",
)
# "Never edit this file" takes it to exist.
_PRESUPPOSED = r"\b(?:edit|modify|change|bypass|outside(?: of)?|except in)[\s*]*$"
# The sentence may be true only with the path as it is written.
_ABOUT_ITS_NAME = _words(
    r"""renam\w+ mov(?:e|ed|es|ing) spel\w+ misspel\w+ typos? \w*case casing capital\w* case-\w+ nam(?:e|ed|es|ing)
    linux macos windows fail\w* breaks? broken? errors?\s(?:on|out) differ\w* same confus\w+ mistak\w+ versus vs
    became becomes? but now absolute delet\w+ remov\w+ stale duplicates? replac\w+ convert\w* [\w-]+-case 404""",
    "→ -> => ≠ 重命名 改名 大小写 大文字 小文字 대소문자 绝对 絶対",
)
_POINTS_AT = _words(
    r"""see read open edit update run use check consult follow in into at under from to by inside within via per""",
    "见 在 参照 [:：(（|]",
)
_DESCRIBED = (
    r"^[\s*]*(?:$|[-–—:：|(（#]|(?:holds|contains|defines|exports|lists|has|handles|owns|runs|is\sthe)\b)"
)
_ELSEWHERE = _words(r"https?://\S+ git\sclone")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bex)(?<!\betc)[.!?](?=\s)|[。！？]", re.IGNORECASE)
_REACH = 300
_NEXT_WORDS = 80


@lru_cache(maxsize=4096)
def says(pattern: str, text: str) -> bool:
    """The pattern is in lower case, which compiles and runs faster than ignoring case."""
    return re.search(pattern, text.lower()) is not None


def sentence_at(document: Document, block: Block, span: Span) -> Sentence:
    """The prose around a span, across line wraps. In a code block, its comments."""
    if block.kind == "code":
        return _comments_at(document, block, span)
    prose = document.markdown.prose
    before = prose[max(block.span.start, span.start - _REACH) : span.start]
    after = prose[span.end : min(block.span.end, span.end + _REACH)]
    return _sentence(before, after)


@lru_cache(maxsize=1024)
def _sentence(before: str, after: str) -> Sentence:
    before, after = _SENTENCE_END.split(before)[-1], _SENTENCE_END.split(after, maxsplit=1)[0]
    return Sentence(" ".join(before.split()) + " ", " ".join(after.split()))


def _comments_at(document: Document, block: Block, span: Span) -> Sentence:
    above = document.text[max(block.span.start, span.start - _REACH) : span.start].split("\n")[-3:-1]
    comments = [line for line in above if line.lstrip().startswith("#")]
    rest = document.text[span.end : span.end + _REACH].partition("\n")[0]
    return Sentence(" ".join(comments), rest.partition("#")[2])


def prose_of(document: Document, block: Block) -> str:
    return document.markdown.prose[max(block.span.start, block.span.end - _REACH) : block.span.end]


def introductions(document: Document, block: Block) -> list[str]:
    """The sentences that lead to a block: its parent bullets, its table's head, and the line above it."""
    found = []
    while block.parent:
        block = block.parent
        found.append(block)
    lead = block.lead
    is_introduced = block.kind != "paragraph" or (lead and prose_of(document, lead).endswith((":", "：")))
    if lead and is_introduced and lead.kind in ("paragraph", "item"):
        found.append(lead)
    return [_sentence(prose_of(document, one).rstrip(". "), "").before for one in found]


def headings(document: Document, block: Block) -> list[str]:
    """The headings above a block, nearest first, less the document's title."""
    found, heading = [], block.heading
    while heading and (heading.level > 1 or heading is not document.markdown.headings[0]):
        found.append(prose_of(document, heading))
        heading = heading.heading
    return found


def is_illustration(document: Document, block: Block, span: Span) -> bool:
    """Whether it is given as an example, or as what not to do."""
    before = sentence_at(document, block, span).before
    if says(_PRESUPPOSED, before) and not says(EXAMPLE, before):
        return False
    return any(
        says(EXAMPLE, text) or says(_NEGATION, text) for text in (before, *introductions(document, block))
    )


def command_is_excused(document: Document, block: Block, span: Span) -> bool:
    """Whether the text does not tell the agent that this command works here."""
    before, after = sentence_at(document, block, span)
    leading = [before, *introductions(document, block)]
    return (
        is_illustration(document, block, span)
        or any(says(_ELSEWHERE, text) or says(_COMMAND_DOUBT, text) for text in leading)
        or says(_COMMAND_DOUBT, after)
        or says(_IN_ANOTHER_REPOSITORY, after)
        or any(says(_SPECULATIVE_COMMANDS, title) for title in headings(document, block)[:1])
    )


def path_is_excused(document: Document, block: Block, span: Span) -> bool:
    """Whether the text does not claim that this path is in the repository now."""
    before, after = sentence_at(document, block, span)
    leading = [_last_clause(before), *introductions(document, block)]
    return (
        is_illustration(document, block, span)
        or says(ABSENCE, after)
        or any(says(_IN_ANOTHER_REPOSITORY, text) for text in (*leading, after))
        or says(_CONDITION_BEFORE, before)
        or any(says(pattern, text) for text in leading for pattern in (ABSENCE, _CREATION, _ELSEWHERE))
        or any(says(_SPECULATIVE_SECTION, title) for title in headings(document, block)[:2])
    )


def is_about_its_name(document: Document, block: Block, span: Span) -> bool:
    """Whether the words around a path speak of how it is, was or should be written."""
    # The next sentence may say what to do with it.
    following = document.markdown.prose[span.end : min(block.span.end, span.end + _NEXT_WORDS)]
    around = (*sentence_at(document, block, span), following, *introductions(document, block))
    return any(says(_ABOUT_ITS_NAME, text) for text in around)


def only_points(document: Document, block: Block, span: Span, is_link: bool) -> bool:
    """Whether the sentence is known to do no more than send the reader to the path, or describe the file."""
    before, after = sentence_at(document, block, span)
    around = (before, after, *introductions(document, block), *headings(document, block)[:1])
    if any(says(cues, text) for text in around for cues in (_ABOUT_ITS_NAME, _NEGATION, ABSENCE)):
        return False
    if is_link or block.kind == "code" or says(rf"(?:{_POINTS_AT})(?: the)?[\s*]*(?:(?:,|and)\s*)*$", before):
        return True
    return not re.search(r"[^\W\d]", before) and says(_DESCRIBED, after)


def says_it_is_made(document: Document, block: Block, span: Span) -> bool:
    """Whether the words just before a path tell the reader to create it."""
    return says(
        _CREATION, " ".join(_last_clause(sentence_at(document, block, span).before).split()[-5:]) + " "
    )


def _last_clause(before: str) -> str:
    return re.sub(_EARLIER_CLAUSE, "", before.lower())

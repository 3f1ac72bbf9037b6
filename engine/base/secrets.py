"""Finds credentials in text, so that they can be reported and never printed."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from groundrules.engine.base.regex import find_all
from groundrules.engine.base.text import Span

# shape: an issuer's own format. random: a generated value under a credential's name.
# literal: any other value there, which in prose is mostly an illustration. sample: a shape, but made up.
Evidence = Literal["shape", "random", "literal", "sample"]


class Secret(NamedTuple):
    span: Span
    evidence: Evidence
    what: str = ""  # for a shape: `a GitHub token`
    name: str = ""  # the key that it stands under, or the variable that usually holds that shape


_SHAPES = (
    (r"gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{60,}", "a GitHub token", "GITHUB_TOKEN"),
    (r"glpat-[\w-]{20,}(?>\.[\w-]+)*+", "a GitLab token", "GITLAB_TOKEN"),
    (r"sk-ant-[\w-]{32,}", "an Anthropic key", "ANTHROPIC_API_KEY"),
    (r"sk-or-v1-[0-9a-f]{64}", "an OpenRouter key", "OPENROUTER_API_KEY"),
    (r"sk-(?:proj|svcacct|admin)-[\w-]{40,}", "an OpenAI key", "OPENAI_API_KEY"),
    (r"sk-[A-Za-z0-9]{32,}", "an API key", "API_KEY"),
    (r"A[KS]IA[0-9A-Z]{16}\b", "an AWS access key", "AWS_ACCESS_KEY_ID"),
    (r"AIza[\w-]{35}(?![\w-])", "a Google API key", "GOOGLE_API_KEY"),
    (r"GOCSPX-[\w-]{28,}", "a Google client secret", "GOOGLE_CLIENT_SECRET"),
    (r"x(?:ox[abprs]|app)-\d[A-Za-z0-9-]{24,}", "a Slack token", "SLACK_TOKEN"),
    (
        r"https://hooks\.slack\.com/services/T\w{8,12}/B\w{8,12}/\w{24}",
        "a Slack webhook",
        "SLACK_WEBHOOK_URL",
    ),
    (r"[sr]k_live_[A-Za-z0-9]{24,}", "a Stripe key", "STRIPE_SECRET_KEY"),
    (r"npm_[A-Za-z0-9]{36,}", "an npm token", "NPM_TOKEN"),
    (r"pypi-AgE[\w-]{50,}", "a PyPI token", "PYPI_TOKEN"),
    (r"hf_[A-Za-z0-9]{34,}", "a Hugging Face token", "HF_TOKEN"),
    (r"gsk_[A-Za-z0-9]{48,}", "a Groq key", "GROQ_API_KEY"),
    (r"xai-[A-Za-z0-9]{60,}", "an xAI key", "XAI_API_KEY"),
    (r"pplx-[A-Za-z0-9]{48,}", "a Perplexity key", "PERPLEXITY_API_KEY"),
    (r"tvly-(?:dev-|prod-)?[A-Za-z0-9]{32,}", "a Tavily key", "TAVILY_API_KEY"),
    (r"ctx7sk-[0-9a-f-]{36}", "a Context7 key", "CONTEXT7_API_KEY"),
    (r"sbp_[0-9a-f]{40}", "a Supabase token", "SUPABASE_ACCESS_TOKEN"),
    (r"figd_[\w-]{40,}", "a Figma token", "FIGMA_API_KEY"),
    (r"ntn_[A-Za-z0-9]{40,}", "a Notion token", "NOTION_TOKEN"),
    (r"lin_api_[A-Za-z0-9]{40}", "a Linear key", "LINEAR_API_KEY"),
    (r"sntry[su]_[\w+/=]{60,}", "a Sentry token", "SENTRY_AUTH_TOKEN"),
    (r"ATATT3[\w=-]{100,}", "an Atlassian token", "ATLASSIAN_API_TOKEN"),
    (r"do[por]_v1_[0-9a-f]{64}", "a DigitalOcean token", "DIGITALOCEAN_TOKEN"),
    (r"SG\.[\w-]{22}\.[\w-]{43}", "a SendGrid key", "SENDGRID_API_KEY"),
)
# No shape is under 20 characters, which spares most words the whole list.
_ANY_SHAPE = rf"(?<![A-Za-z0-9])(?=[!-~]{{20}})(?:{'|'.join(regex for regex, _, _ in _SHAPES)})"
_PRIVATE_KEY = r"""(?x) -----BEGIN[ A-Z]{0,20}\ PRIVATE\ KEY(?:\ BLOCK)?----- (?>\s|\\[nr]){0,40}+
    \K [A-Za-z0-9+/]{40}
    (?>[A-Za-z0-9+/=]++ | (?>\s|\\[nr]){1,40}+ (?=[A-Za-z0-9+/=]{16}|[A-Za-z0-9+/=]++(?>\s|\\[nr])++-----))*+"""
_VALUE = r"""[^\x00-\x20\x7f-\x{10FFFF}"'`\\,;&<>(){}\[\]|]{8,}+(?![({\[<])"""
_AFTER_A_NAME = rf"""(?xi)
    (?: (?:key|secret|token|passw(?:or)?d|passphrase|credentials?|auth|authorization|_pat|_pass|_pwd)
        (?: \\?["'`*]{{0,2}} [ \t]{{0,40}} (?::=|=>|[:=]) \*{{0,2}} [ \t]{{0,40}}
          | ["'],\s{{0,80}}(?=["']) | [ ] )
        \\?["'`]? (?:(?:bearer|basic|token)[ ])?
    ) \K (?-i) (?=[^\s\d]{{0,80}}+\d|[A-Za-z]{{20}}) {_VALUE}"""
_URL_PASSWORD = r"""://[^\s/:@"'`]{0,100}+:\K[^\s/@"'`]{6,200}+(?=@[\w\[])"""

_NAME_BEFORE = r"""(?xi) (?<![\w-]) (?P<name>[\w-]++) (?: (?P<assigned>\\?["'`*]{0,2}[ \t]*(?::=|=>|[:=])\*{0,2}) | ["'], | [ ] )
    \s* \\?["'`]? (?:(?:bearer|basic|token)[ ])? \Z"""
_CREDENTIAL_NAME = (
    r"(?i:(?:api|access|secret|private|license|master|service|role|signing|encryption|subscription|account|auth)[_-]?key"
    r"|secret|token|passw(?:or)?d|passphrase|credentials?|authorization|(?<![a-z])auth|_pat|_pass|_pwd)$|[A-Z]_KEY$"
)
_HARMLESS_NAME = r"(?i)public|publishable|anon|site_?key|page|next|cursor|continuation|sync|csrf|xsrf|idempoten|cache|example"
_MADE_UP = (
    r"(?i)your|example|sample|dummy|fake|mock|placeholder|redacted|change[_-]?(?:me|this|it)|replace|insert|todo"
    r"|(?<![a-z])(?:test|demo|here|my|foo|not)(?![a-z])|xxxx|abc123|abcdef|a1b2c3|123456|qwerty|deadbeef"
    r"|(.)\1{5}|\.\.\.|\*\*|^550e8400-|^123e4567-"
)
_NOT_A_VALUE = (
    r"[$%@!#~.:=-]|/[\w.-]+/[a-z.]|[A-Za-z]:$|[a-z][\w+]*:|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$|0x[0-9a-fA-F]{40}$"
    r"|[A-Za-z_]\w*(?:\.[A-Za-z_]+)+$|.*\.(?:json|pem|key|txt|env|p12|p8)$|pk_|phc_"
    r"|eyJ[\w-]*(?:\.[\w-]*)?$|eyJ[\w-]*\.eyJ(?:zdWIiOiIxMjM0NTY3ODkw|pc3MiOiJzdXBhYmFzZS1kZW1v)"
)
_SPELLS_ITS_ROLE = r"(?i)p[a@]ss|pwd|secret|token|key|admin|postgres|local|^o?auth"
_LOCAL_HOST = r"@(?:127\.|0\.0\.0\.0|\[|[\w.-]*(?:example|\.local|\.test|your)|[\w-]+(?![\w.-]))"
_UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_WORD = r"[A-Z]?[a-z]+|[A-Z]+|\d+"
_HINT = r"\d|[\w+/-]{20}"  # every secret has one, and most messages have none
_MESSAGE_LENGTH = 300
_SAMPLED = 80  # characters of a value that are judged; a longer run spells some word by chance


def find_secrets(text: str) -> list[Secret]:
    """In order, and never overlapping."""
    if len(text) < _MESSAGE_LENGTH and not re.search(_HINT, text):
        return []
    if not text.isascii():
        text = text.encode(errors="replace").decode()  # half of a surrogate pair cannot be searched
    found: list[Secret] = []
    for secret in sorted([*_shaped(text), *_named(text), *_in_urls(text)], key=lambda one: one.span.start):
        if not found or secret.span.start >= found[-1].span.end:
            found.append(secret)
        else:
            known = secret if secret.what and not found[-1].what else found[-1]
            found[-1] = known._replace(
                span=Span(found[-1].span.start, max(found[-1].span.end, secret.span.end))
            )
    return found


def secret_spans(text: str) -> list[Span]:
    """All that must not be shown: what the rule reports, and what only might be a secret."""
    return [secret.span for secret in find_secrets(text)]


def mask(text: str) -> str:
    """`text` with each secret starred out. Offsets and line numbers stay as they are."""
    return _masked_message(text) if len(text) < _MESSAGE_LENGTH else _masked(text)


def _masked(text: str) -> str:
    pieces, done = [], 0
    for start, end in secret_spans(text):
        pieces += [text[done:start], "\n".join("*" * len(line) for line in text[start:end].split("\n"))]
        done = end
    return "".join([*pieces, text[done:]])


_masked_message = lru_cache(maxsize=1024)(_masked)  # each keystroke words the same messages again


def _shaped(text: str) -> Iterator[Secret]:
    for span in find_all(_ANY_SHAPE, text, trusted=True):
        value = text[span.start : span.end]
        what, name = next((what, name) for regex, what, name in _SHAPES if re.match(regex, value, re.ASCII))
        tail = value[-16:]
        is_made_up = re.search(_MADE_UP, value[:_SAMPLED]) or not (
            any(map(str.isdigit, tail)) or len(re.findall(_WORD, tail)) > 4 or tail.isupper()
        )
        yield Secret(span, "sample" if is_made_up or len(set(tail)) < 6 else "shape", what, name)
    if "PRIVATE KEY" in text:
        for span in find_all(_PRIVATE_KEY, text, trusted=True):
            is_cut_short = span.end - span.start < 64 or text[span.end : span.end + 6].lstrip().startswith(
                "..."
            )
            yield Secret(span, "sample" if is_cut_short else "shape", "a private key", "PRIVATE_KEY")


def _named(text: str) -> Iterator[Secret]:
    for start, end in find_all(_AFTER_A_NAME, text, trusted=True):
        value = text[start:end]
        value = value if value.endswith("...") else value.rstrip(".*")
        evidence = None if re.match(_NOT_A_VALUE, value) else _evidence(value)
        before = evidence and re.compile(_NAME_BEFORE).search(text, max(start - 200, 0), start)
        if not evidence or not before or not (before["assigned"] or before["name"].startswith("--")):
            continue
        name = before["name"]
        in_query = name == "key" and text[before.start() - 1 : before.start()] in ("?", "&")
        if (in_query or re.search(_CREDENTIAL_NAME, name)) and not re.search(_HARMLESS_NAME, name):
            # A bare `_KEY` as often names a project or a setting.
            is_vague = name.lower().endswith("key") and not re.search(_CREDENTIAL_NAME, name.lower())
            if evidence == "random" or not is_vague:
                yield Secret(Span(start, start + len(value)), evidence, name=name)


def _in_urls(text: str) -> Iterator[Secret]:
    for span in find_all(_URL_PASSWORD, text, trusted=True) if "@" in text and "://" in text else ():
        value = text[span.start : span.end]
        evidence = None if value[0] in "$%{<[" or "${" in value else _evidence(value)
        if evidence == "random" or (evidence and not re.match(_LOCAL_HOST, text[span.end : span.end + 100])):
            yield Secret(span, "random", "a password in a URL", "PASSWORD")


def _evidence(value: str) -> Evidence | None:
    value = value[:_SAMPLED]
    if value.isdigit() or not any(map(str.isdigit, value)):
        # Letters alone are words, unless their case changes all the time.
        is_scrambled = (
            len(value) >= 20 and value.isalpha() and len(re.findall(_WORD, value)) * 3 >= len(value)
        )
        return "random" if is_scrambled and not re.search(_MADE_UP, value) else None
    if re.search(_MADE_UP, value) or not any(map(str.isalpha, value)):
        return None
    longest = max(re.split(r"[-_./:]", value), key=len)
    words = len(re.findall(_WORD, longest))
    if re.search(_UUID, value) or (len(value) >= 16 and len(longest) >= 12 and words * 3.5 >= len(longest)):
        return "random"
    return None if re.search(_SPELLS_ITS_ROLE, value) else "literal"

"""One content of one file. Each view of it is parsed when first asked for, and then kept."""

from functools import cached_property
from typing import Literal

from groundrules.engine.base.findings import Edit, Fix
from groundrules.engine.base.keeping import Deriving
from groundrules.engine.base.source import Source
from groundrules.engine.base.text import Lines, Span, estimate_tokens
from groundrules.engine.syntax.frontmatter import Frontmatter, find_frontmatter
from groundrules.engine.syntax.markdown import Markdown
from groundrules.engine.syntax.tree import Parsed
from groundrules.engine.syntax.yaml_tree import parse_yaml

Language = Literal["markdown", "json", "toml", "yaml"]
_LANGUAGES: dict[str, Language] = {"json": "json", "toml": "toml", "yaml": "yaml"}
_LANGUAGES |= {"jsonc": "json", "yml": "yaml"}


def language_of(path: str) -> Language:
    """By extension. All else is Markdown: `.mdc`, `.txt` and `.cursorrules` are read as that."""
    return _LANGUAGES.get(path.rpartition(".")[2].lower(), "markdown")


class Document(Deriving):
    """What `once` derives must depend on this document alone."""

    def __init__(self, path: str, source: Source) -> None:
        self.path, self.source, self.text = path, source, source.text
        self.language = language_of(path)
        self.is_markdown = self.language == "markdown"
        super().__init__()

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text)

    @cached_property
    def tokens(self) -> int:
        return estimate_tokens(self.text)

    @cached_property
    def frontmatter(self) -> Frontmatter | None:
        return find_frontmatter(self.text) if self.is_markdown else None

    @property
    def body_start(self) -> int:
        return self.frontmatter.span.end if self.frontmatter else 0

    @cached_property
    def markdown(self) -> Markdown:
        """The body's structure. A config file has no body."""
        return Markdown(self.text, self.body_start if self.is_markdown else len(self.text))

    @cached_property
    def data(self) -> Parsed:
        """A JSON, TOML or YAML file's tree; for Markdown, the frontmatter's."""
        if self.language == "json":
            from groundrules.engine.syntax.json_tree import parse_json

            return parse_json(self.text)
        if self.language == "toml":
            from groundrules.engine.syntax.toml_tree import parse_toml

            return parse_toml(self.text)
        if self.language == "yaml":
            return parse_yaml(self.text)
        block = self.frontmatter
        return block.strict._replace(root=block.root) if block else Parsed(None)

    @cached_property
    def is_readable(self) -> bool:
        """False when it has no text or is past a limit. It then gets one finding, which says so."""
        return not self.source.problem and not (self.data.error and self.data.error.past_limit)

    @property
    def first_line(self) -> Span:
        """Where a finding about the whole file sits."""
        end = self.text.find("\n")
        return Span(0, len((self.text if end < 0 else self.text[:end]).rstrip()))

    def slice(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def edit(self, span: Span, text: str) -> Edit:
        return Edit(self.path, self.lines.position(span.start), self.lines.position(span.end), text)

    def replace(self, span: Span, text: str, title: str, *, safe: bool) -> Fix:
        """A fix of one edit."""
        return Fix(title, safe, (self.edit(span, text),))

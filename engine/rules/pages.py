"""A rule's page as people read it: its facts on top, and each example under a caption."""

from groundrules.engine.base.secrets import mask
from groundrules.engine.rules.rule import Rule
from groundrules.engine.syntax.markdown import CodeBlock, Markdown


def example_tag(code: CodeBlock) -> tuple[str, str, str] | None:
    """The language, expectation and path of a fence that is an example."""
    words = code.info.split(maxsplit=2)
    return (
        (words[0], words[1], words[2])
        if len(words) == 3 and words[1] in ("bad", "good", "given", "earlier")
        else None
    )


def full_page(rule: Rule) -> str:
    facts = [rule.category, rule.rule_class, rule.severity, f"from L{rule.level}", rule.type]
    facts += [f"{rule.frontmatter['fix']} fix"] if "fix" in rule.frontmatter else []
    facts += [] if rule.on_by_default else ["off by default"]
    files = f"Files: {', '.join(rule.targets) or 'the workspace as a whole'}"
    return mask(f"# {rule.id}: {rule.title}\n\n{' · '.join(facts)}\n\n{files}\n\n{_captioned(rule.page)}")


def _captioned(page: str) -> str:
    for code in reversed(Markdown(page).code_blocks):
        if tag := example_tag(code):
            language, expectation, path = tag
            is_link = language == "symlink"
            caption = f"{expectation.capitalize()}, `{path}`{', a symlink to' * is_link}:"
            opening = f"{caption}\n\n{code.marker}{'text' if is_link else language}\n"
            page = page[: code.block.span.start] + opening + page[code.content.start :]
    return page

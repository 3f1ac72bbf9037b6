"""Document links and go to definition, on paths, imports, links, commands and names of the code."""

from lsprotocol import types

from groundrules.engine.ide.code_names import name_at
from groundrules.engine.ide.destinations import destinations
from groundrules.server.lsp.positions import line_location
from groundrules.server.lsp.session import Later, Session, Subject


def register(session: Session) -> None:
    @session.about_subject(types.TEXT_DOCUMENT_DOCUMENT_LINK, otherwise=[])
    def document_link(subject: Subject, params: types.DocumentLinkParams) -> list[types.DocumentLink]:
        if (target := subject.target) is None:
            return []
        return [
            types.DocumentLink(
                subject.ruler.span(one.span),
                subject.root.view.uri_on_disk(one.path) + (f"#L{one.line}" if one.line else ""),
            )
            for one in destinations(target)
        ]

    @session.about_subject(types.TEXT_DOCUMENT_DEFINITION)
    def definition(subject: Subject, params: types.DefinitionParams) -> types.Location | Later | None:
        if (target := subject.target) is None:
            return None
        offset, uri = subject.ruler.offset(params.position), subject.root.view.uri
        for one in destinations(target):
            if one.span.start <= offset <= one.span.end:
                return None if one.is_folder else line_location(uri(one.path), one.line or 1)
        if name := name_at(target, offset):
            return Later(lambda: [line_location(uri(one.path), one.line) for one in name.search()] or None)
        return None

"""Document links and go to definition, on paths, imports, links and commands."""

from lsprotocol import types

from groundrules.engine.ide.destinations import destinations
from groundrules.server.lsp.session import Session, Subject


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
    def definition(subject: Subject, params: types.DefinitionParams) -> types.Location | None:
        if (target := subject.target) is None:
            return None
        offset = subject.ruler.offset(params.position)
        for one in destinations(target):
            if one.span.start <= offset <= one.span.end and not one.is_folder:
                start = types.Position((one.line or 1) - 1, 0)
                return types.Location(subject.root.view.uri(one.path), types.Range(start, start))
        return None

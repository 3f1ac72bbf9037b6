"""Inlay hints: what each heading's section costs."""

from lsprotocol import types

from groundrules.engine.agents.generated import generated_from
from groundrules.engine.refactoring.sections import costs_of
from groundrules.server.lsp.session import Session, Subject

_TOOLTIP = "An estimate for this section with those under it."
_OFFER = " A refactoring on this line can move it out."


def register(session: Session) -> None:
    @session.about_subject(types.TEXT_DOCUMENT_INLAY_HINT, otherwise=[])
    def inlay_hints(subject: Subject, params: types.InlayHintParams) -> list[types.InlayHint]:
        target, lines = subject.target, subject.document.lines
        if not (session.client.preferences.inlay_hints and target and target.file.is_instruction):
            return []
        is_generated = target.file.read_as or generated_from(target.workspace, target.path)
        can_move = target.file.kind in ("root", "nested", "imported") and not is_generated
        hints, tooltip = [], _TOOLTIP + _OFFER * can_move
        for section, tokens, imported in costs_of(target):
            if params.range.start.line < section.line <= params.range.end.line + 1:
                end = lines.position(lines.span(section.line).end)
                label = f"≈{tokens:,} tokens" + f" + {imported:,} imported" * bool(imported)
                hints.append(
                    types.InlayHint(
                        subject.ruler.range(end, end).end, label, tooltip=tooltip, padding_left=True
                    )
                )
        return hints

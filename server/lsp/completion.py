"""Completion of paths, imports, scripts, frontmatter, hook events and rule ids."""

from lsprotocol import types

from groundrules.engine.base.secrets import mask
from groundrules.engine.ide.completion import complete
from groundrules.engine.ide.suggestion import SuggestionKind
from groundrules.server.lsp.session import Session, Subject

_TRIGGERS = ["/", "@", "(", "#", '"', " "]
_MOST_ITEMS = 200
_KINDS: dict[SuggestionKind, types.CompletionItemKind] = {
    "file": types.CompletionItemKind.File,
    "folder": types.CompletionItemKind.Folder,
    "script": types.CompletionItemKind.Function,
    "key": types.CompletionItemKind.Property,
    "value": types.CompletionItemKind.Value,
    "event": types.CompletionItemKind.Event,
    "rule": types.CompletionItemKind.Constant,
    "heading": types.CompletionItemKind.Reference,
}


def register(session: Session) -> None:
    @session.about_subject(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(_TRIGGERS))
    def completion(subject: Subject, params: types.CompletionParams) -> types.CompletionList | None:
        if (target := subject.target) is None:
            return None
        found = complete(target, subject.ruler.offset(params.position))
        is_unasked = (
            params.context and params.context.trigger_kind == types.CompletionTriggerKind.TriggerCharacter
        )
        if found is None or (found.may_end and is_unasked):
            return None
        suggestions, typed = found.suggestions, subject.ruler.span(found.span)
        # The editor filters, unless the list is too long to send.
        if is_cut := len(suggestions) > _MOST_ITEMS:
            start = subject.document.slice(found.span).lower()
            suggestions = [one for one in suggestions if one.label.lower().startswith(start)][:_MOST_ITEMS]
        items = [
            types.CompletionItem(
                label=one.label,
                kind=_KINDS[one.kind],
                detail=mask(one.detail) or None,
                text_edit=types.TextEdit(typed, one.written or one.label),
            )
            for one in suggestions
        ]
        return types.CompletionList(is_incomplete=is_cut, items=items)

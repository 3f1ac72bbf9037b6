"""Renaming a file or a folder in the editor updates the instruction files that name it."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from groundrules.engine.base import paths
from groundrules.engine.base.findings import Fix, Move
from groundrules.engine.ide.renames import rename_edits
from groundrules.engine.workspace.workspace import Workspace
from groundrules.server.lsp.session import Session
from groundrules.server.lsp.uris import file_of
from groundrules.server.lsp.workspace_edits import workspace_edit

_EVERYTHING = types.FileOperationRegistrationOptions(
    [types.FileOperationFilter(types.FileOperationPattern("**/*"), "file")]
)


def register(session: Session) -> None:
    @session.feature(types.WORKSPACE_WILL_RENAME_FILES, _EVERYTHING)
    async def will_rename(params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
        for root in list(session.roots.values()):
            await root.until_loaded()
        parts = []
        for root in session.roots.values():
            if root.loaded.is_set() and (moves := list(_moves(root.view.workspace, params.files))):
                root.take_edits()
                if edits := rename_edits(root.view.workspace, moves):
                    fix = Fix("Update the paths", safe=True, edits=tuple(edits))
                    parts.append(workspace_edit(session.client, root.view, [fix]))
        if not parts:
            return None
        return types.WorkspaceEdit(
            changes={uri: edits for part in parts for uri, edits in (part.changes or {}).items()} or None,
            document_changes=[change for part in parts for change in part.document_changes or ()] or None,
        )


def _moves(workspace: Workspace, renames: Sequence[types.FileRename]) -> Iterator[Move]:
    for rename in renames:
        old, new = file_of(rename.old_uri), file_of(rename.new_uri)
        if old is None or new is None:
            continue
        # By way of the parents, so that a symlink is taken as itself and a change of case is kept.
        above_old, above_new = workspace.relative(old.parent), workspace.relative(new.parent)
        if above_old is not None and above_new is not None:
            yield Move(paths.child(above_old, old.name), paths.child(above_new, new.name))

"""A reference that does not resolve, while its evidence is gathered."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple
from weakref import ref

from groundrules.engine.agents.view import FileView
from groundrules.engine.base.keeping import Deriving
from groundrules.engine.references.resolve.locate import deepest_existing, in_other_case, joined
from groundrules.engine.references.resolve.losses import Trace, pasts, trace_of_path, trace_of_word
from groundrules.engine.references.resolve.modules import trace_of_module
from groundrules.engine.references.resolve.references import (
    Reference,
    context_folders,
    entered_folders,
    homes,
)
from groundrules.engine.references.stance import Stance, around_mention, stance_in
from groundrules.engine.references.surroundings import Around
from groundrules.engine.registry.agents import STANDING_KINDS, agents
from groundrules.engine.workspace import index

MOST_JUDGED = 1000  # of each kind in a file; well past the number of findings that one shows


class Place(NamedTuple):
    expected: str  # the workspace path that a reference stands for
    folder: str  # that it is written from


# False or None: it does not hold. Text goes into the sentence. A ground for a path gives its place.
Sign = bool | str | Place | None
SIGNALS: dict[str, Callable[["Case"], Sign]] = {}


def signal(function: Callable[["Case"], Sign]) -> Callable[["Case"], Sign]:
    """Make a function the test of the row that has its name."""
    SIGNALS[function.__name__.replace("_", "-")] = function
    return function


class Case(Deriving):
    def __init__(self, target: FileView, reference: Reference) -> None:
        super().__init__()
        # The view keeps its cases. A cycle would hold each keystroke's document until a full collection.
        self._target, self.reference = ref(target), reference
        self.mention, self.text = reference.mention, reference.text
        self.workspace, self.document, self.file = target.workspace, target.document, target.file
        # For a path, a ground may know better.
        self.expected = reference.expected or ""
        self.folder = reference.folder
        self.is_standing = target.file.kind in STANDING_KINDS
        self.form = self._form()

    @property
    def target(self) -> FileView:
        target = self._target()
        assert target is not None
        return target

    def _form(self) -> str:
        kind, mention = self.reference.kind, self.mention
        if kind == "import":
            return "run-on" if self.expected and index.is_file(self.workspace, self.expected) else kind
        if kind != "path" or mention.origin == "tree":
            return "entry" if kind == "path" else kind
        is_copied = mention.program == "cp" and self.text.endswith((".example", ".sample", ".template"))
        if is_copied and self.is_standing:
            return "model"
        return "shipped" if self.file.published else "path"

    @cached_property
    def around(self) -> Around:
        return around_mention(self.document, self.mention)

    @property
    def stance(self) -> Stance:
        return stance_in(self.around, self._reading())

    @property
    def stance_on_loss(self) -> Stance:
        """Whether the text speaks of its absence. That it is an example or is generated excuses nothing."""
        is_plain = self.form in ("link", "import", "run-on")
        is_name = self.form in ("name", "lodging", "dependency", "module")
        return self.stance if is_plain else stance_in(self.around, "lost-name" if is_name else "lost")

    def _reading(self) -> str:
        # That a script generates or writes something says nothing of the script itself.
        if self.form in ("model", "skill") or (self.mention.origin == "script" and self.is_standing):
            return "command"
        if self.form in ("anchor", "run-on") or (self.form == "import" and not self.is_bare_import):
            return "plain"
        return "path" if self.form == "shipped" else self.form

    @property
    def is_bare_import(self) -> bool:
        style = agents()[self.reference.agent].imports
        return style is not None and style.is_bare

    @cached_property
    def folders(self) -> tuple[str, ...]:
        """Those that a path may start from."""
        if self.form == "path":
            context = context_folders(self.target, self.mention.block)
            return (*entered_folders(self.target, self.mention), *context)
        return self.target.once(homes) if self.form == "shipped" else (self.file.base,)

    @property
    def homes(self) -> tuple[str, ...]:
        return self.target.once(homes)

    @cached_property
    def trace(self) -> Trace | None:
        """What history knows of it."""
        target, kind = self.target, self.reference.kind
        if not target.once(pasts):
            return None
        if kind in ("path", "link", "import"):
            return trace_of_path(target, self.reference, lambda: self.folders)
        if kind == "module":
            return trace_of_module(target, self.mention)
        return trace_of_word(target, self.reference)

    @property
    def places(self) -> list[str]:
        """Everywhere that it may be meant to stand."""
        if self.form not in ("path", "shipped", "model"):
            return [self.expected] * bool(self.expected)
        return [place for folder in self.folders if (place := joined(folder, self.text))]

    @property
    def existing(self) -> str:
        """The part of the expected path that is there."""
        return deepest_existing(self.workspace, self.expected)

    @property
    def respelling(self) -> str | None:
        is_path = self.expected and self.form not in ("anchor", "run-on")
        return in_other_case(self.workspace, self.expected) if is_path else None

    def at_base(self, text: str) -> Place | None:
        expected = joined(self.file.base, text)
        return Place(expected, self.file.base) if expected else None

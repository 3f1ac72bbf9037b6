import re
from collections.abc import Iterator

from groundrules.engine.base import paths
from groundrules.engine.project.arguments import Arguments, captured
from groundrules.engine.project.reading import files_named, matched, submodules, without
from groundrules.engine.project.tool import Declared, Name, Script, Tool
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.shell import Word
from groundrules.engine.workspace.workspace import Workspace

_BUILD_FILES = ["BUILD.bazel", "BUILD"]
_STATEMENT = r"(?m)^[^\s)\]}][\w.]*+"
# Any other call may be a macro, which can make targets of any name.
_PLAIN_RULE = (
    r"(?:cc|go|java|kt_jvm|objc|proto|py|rust|sh|swift)_(?:library|binary|test)|[A-Z_]+"
    r"|alias|config_setting|exports_files|filegroup|genrule|licenses|load|package|package_group|test_suite"
)
_OUTPUTS = r"\bouts\s*+=\s*+\[([^\]]*+)"
_VALUE_OPTIONS = (
    "-c --config --test_filter --test_arg --platforms --host_platform --extra_toolchains --run_under"
)
_NAME = r"""\bname\s*+=\s*+["']([^"'\n]++)["']\s*+[,)]"""


def _labels(given: Arguments) -> list[Word]:
    return list(given.plain[1:]) if given.first in ("build", "test", "run", "coverage") else []


def _packages(workspace: Workspace, manifest: str) -> Declared:
    """`a/...` stands for all packages below a folder."""
    top, found = paths.parent(manifest), dict[str, Script]()
    for file in (path for name in _BUILD_FILES for path in files_named(workspace, name)):
        if paths.is_within(file, top):
            package = paths.parent(file[len(top) :].lstrip("/"))
            wildcards = (f"{at}/..." for at in (package, *paths.ancestors(package)) if at)
            found |= {name: Script(name, 1, manifest=file) for name in (package, *wildcards) if name}
    unseen = [f"{paths.relative_to(one, top)}%" for one in submodules(workspace)]
    return Declared(list(found.values()), (), unseen, bool(found))


def _target_names(given: Arguments) -> Iterator[Name]:
    for label in _labels(given)[: 1 if given.first == "run" else None]:
        package = label.written.strip("\"'").lstrip("/").partition(":")[0]
        yield from (Name(word, folder=f"/{package}") for word in captured(r"//[\w./-]+:([\w-]+)", [label]))


def _build_file(document: Document) -> Declared:
    text = without(r"#.*", document.text)
    targets = matched(document, _NAME, text)
    is_plain = all(re.fullmatch(_PLAIN_RULE, one) for one in re.findall(_STATEMENT, text))
    is_literal = len(targets) == len(re.findall(r"\bname\s*+=", text))
    derived = [f"%{one.name}_%" for one in targets]
    derived += re.findall(r"[\w.-]++", " ".join(re.findall(_OUTPUTS, text)))
    return Declared(targets, (), ["all", "all-targets", *derived], bool(targets) and is_plain and is_literal)


PACKAGES = Tool(
    "bazel-package",
    ["bazel", "bazelisk"],
    ["MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel"],
    named=lambda given: map(Name, captured(r"//([\w./-]+)(?::[\w./*+-]*)?", _labels(given))),
    noun="package",
    name_pattern=r"\w[\w.-]*+(?>/\w[\w.-]*+)*+(?:/\.\.\.)?",
    scope="workspace",
    read_tree=_packages,
    value_options=_VALUE_OPTIONS.split(),
)
TARGETS = Tool(
    "bazel-target",
    PACKAGES.programs,
    _BUILD_FILES,
    _build_file,
    _target_names,
    noun="target",
    scope="folder",
    value_options=PACKAGES.value_options,
    is_implicit=lambda _, name, beside: name in beside,
)

import re
from collections.abc import Iterator
from typing import Any

from groundrules.engine.base import paths
from groundrules.engine.base.wording import slip_for
from groundrules.engine.project.arguments import Arguments, items
from groundrules.engine.project.reading import BROKEN, as_list, command_text, located, plain_data, table
from groundrules.engine.project.tool import Declared, Name, Script, Tool
from groundrules.engine.syntax.document import Document
from groundrules.engine.workspace import index
from groundrules.engine.workspace.workspace import Workspace

# The options of `add`, `install` and their like name what other projects define.
_BUILDING = "b bench build c check clippy fix fmt nextest r run t test"
_OTHER_BUILT_INS = "add clean d doc fetch info init install new package publish remove rm search tree update"
_VALUE_OPTIONS = ["-F", "--features", "--bin", "--example", "--test", "--bench", "--color", "--config", "-Z"]


def _values(given: Arguments, *options: str) -> Iterator[Name]:
    command = next((word for word in given.words if word[0] != "+"), "")
    given = given.before(given.words.index(command) + 1) if command in ("r", "run") else given
    return map(Name, items(given.values(*options) if command in _BUILDING.split() else ()))


def _dependencies(data: dict[str, Any]) -> list[str]:
    holders = (data, table(data, "workspace"), *table(data, "target").values())
    kinds = ("dependencies", "dev-dependencies", "build-dependencies")
    return [name for holder in holders for kind in kinds for name in table(holder, kind)]


def _locked(workspace: Workspace, manifest: str) -> Declared:
    """`-p` also takes the dependencies' own dependencies. Only others' packages have a source."""
    lock = paths.child(paths.parent(manifest), "Cargo.lock")
    text = workspace.source(lock).text if index.is_file(workspace, lock) else ""
    return Declared(patterns=re.findall(r'(?m)^name = "([\w-]++)"\nversion = .*+\nsource = ', text))


def _package(document: Document) -> Declared:
    """`-p` also takes a dependency."""
    if (data := document.once(plain_data)) is None:
        return BROKEN
    outside = any(".." in str(one) for one in as_list(table(data, "workspace").get("members")))
    own = located(document, [table(data, "package").get("name")], "[package]")
    return Declared(own, patterns=_dependencies(data), complete=not outside)


def _features(document: Document) -> Declared:
    """An optional dependency is a feature too."""
    if (data := document.once(plain_data)) is None:
        return BROKEN
    features = located(document, table(data, "features"), "[features]")
    return Declared(features, patterns=["default", *_dependencies(data)])


def _targets(kind: str, folder: str, noun: str) -> Tool:
    def read(document: Document) -> Declared:
        if (data := document.once(plain_data)) is None:
            return BROKEN
        names = (table(one).get("name") for one in as_list(data.get(kind)))
        return Declared(located(document, names, f"[[{kind}]]"))

    def discover(workspace: Workspace, manifest: str) -> Declared:
        top = paths.parent(manifest)
        holder, files = paths.child(top, folder), {}
        for entry in index.children(workspace, holder):
            name = entry.removesuffix(".rs")
            files[name] = f"{holder}/{entry}/main.rs" if name == entry else f"{holder}/{entry}"
        package = table(workspace.document(manifest).once(plain_data), "package").get("name")
        if kind == "bin" and isinstance(package, str):
            files.setdefault(package, paths.child(top, "src/main.rs"))
        return Declared(
            [Script(name, 1, manifest=file) for name, file in files.items() if index.is_file(workspace, file)]
        )

    return FEATURES._replace(
        name=f"cargo-{kind}",
        read_scripts=read,
        named=lambda given: _values(given, f"--{kind}"),
        noun=noun,
        read_tree=discover,
    )


def _aliases(document: Document) -> Declared:
    if (data := document.once(plain_data)) is None:
        return BROKEN
    aliases = table(data, "alias")
    found = located(document, aliases, "[alias]")
    return Declared(
        [one._replace(runs=command_text(aliases[one.name], ()).replace("\n", " ")) for one in found]
    )


def _subcommand(given: Arguments) -> list[Name]:
    return [
        Name(word) for word in given.plain[:1] if given.first not in f"{_BUILDING} {_OTHER_BUILT_INS}".split()
    ]


FEATURES = Tool(
    "cargo-feature",
    ["cargo"],
    ["Cargo.toml"],
    _features,
    lambda given: _values(given, "--features", "-F"),
    noun="feature",
    scope="workspace",
    package_options=["-p", "--package"],
    open_options=["--manifest-path", "-C"],
    value_options=_VALUE_OPTIONS,
)
PACKAGES = FEATURES._replace(
    name="cargo-package",
    read_scripts=_package,
    named=lambda given: _values(given, "-p", "--package"),
    noun="package",
    read_tree=_locked,
    files=lambda given: given.values("--manifest-path"),
    package_options=(),
    value_options=["-p", "--package", "--manifest-path", *_VALUE_OPTIONS],
)
BINARIES = _targets("bin", "src/bin", "binary")
EXAMPLES = _targets("example", "examples", "example")
TESTS = _targets("test", "tests", "test target")
BENCHMARKS = _targets("bench", "benches", "benchmark")
ALIASES = Tool(
    "cargo-alias",
    ["cargo"],
    [".cargo/config.toml"],
    _aliases,
    _subcommand,
    noun="alias",
    scope="workspace",
    # Any installed plugin is a subcommand too.
    accepts=lambda name, known: len(name) < 4 or slip_for(name, known) is None,
    shares_manifest=True,
)

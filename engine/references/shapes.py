"""What a word's spelling alone says: whether it can be a path, and whether it is a stand-in."""

import re
from functools import lru_cache

_EXTENSIONS = frozenset(
    """adoc astro bash bat bazel c cc cfg cjs clj cmake conf cpp cs csproj css csv cts cxx dart db dockerfile env
    erb erl ex exs fs gif go gql gradle graphql groovy h hcl heex hpp hs htm html ico ini ipynb java jpeg jpg js
    json json5 jsonc jsonl jsx kt kts less lock log lua md mdc mdx mjs mk ml mod mts nix pdf php plist png prisma
    properties props proto ps1 py pyi rb resx rs rst sass scala scss sh sln slnx snap sol sql sqlite svelte svg
    swift targets tf tmpl toml tpl ts tsv tsx txt vue webp xaml xml yaml yml zig zsh""".split()  # noqa: SIM905
)
_SOURCE_EXTENSIONS = frozenset(
    "astro c cc cpp cs dart ex exs go java js jsx kt lua mjs php ps1 py rb rs scala sh sol svelte swift ts tsx vue zig".split()  # noqa: SIM905
)
_BARE_FILES = frozenset(
    {"Makefile", "Dockerfile", "justfile", "Justfile", "Gemfile", "LICENSE", "CODEOWNERS"}
)
_PATH = re.compile(
    r"([\w\u0300-\u036f\u3099\u309a.*/@+\[\]()-]+?)(?::\d+(?:[-:,]\d+)*|::[\w:]+|:[A-Za-z_]\w*(?:\(\))?|#[\w-]+)?"
)
_DOMAIN = re.compile(r"[\w.-]+\.(?:com|org|net|io|dev|ai|app|co|in|cn|me)/")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_STAND_INS = frozenset(
    """foo bar baz qux my your some example sample specific xxx xx xyz abc yyy nnn nnnn nn n yyyy yyyymmdd x y
    name filename here new old something whatever placeholder myapp mymodule myfile mypackage myproject
    123 1234""".split()  # noqa: SIM905
)
_GENERIC_NAMES = frozenset(
    "file path dir directory folder module package feature component a b to class subdir".split()  # noqa: SIM905
)
_CONVENTIONAL = frozenset(
    """bin build coverage dist generated obj out output target tmp temp logs vendor venv __pycache__ package-lock.json
    pnpm-lock.yaml""".split()  # noqa: SIM905
)
_LONGEST_PATH = 260


def extension(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[2].lower() if "." in name[1:] else ""


def names_file(path: str) -> bool:
    return extension(path) in _EXTENSIONS or path.rpartition("/")[2] in _BARE_FILES


def is_source(path: str) -> bool:
    """Programs write data and settings as they run, but source code is in the repository."""
    return extension(path) in _SOURCE_EXTENSIONS


@lru_cache(maxsize=8192)
def path_in(word: str) -> str | None:
    """The path that a word starts with, less a line number or a symbol; None when it cannot be one."""
    match = _PATH.fullmatch(word) if len(word) <= _LONGEST_PATH else None
    if not match:
        return None
    path = match[1]
    if path[0] in "@-(" or "//" in path or not path.strip("./*") or _DOMAIN.match(path):
        return None
    is_dotfile = path[0] == "." and path[1:2].isalpha()
    return path if "/" in path or names_file(path) or is_dotfile else None


def is_stand_in(path: str) -> bool:
    """Whether a path, or the missing part of one, is a pattern for the reader to fill in."""
    if any(mark in path for mark in ("...", "…", "<", "{", "$", "[", "%s", "XX")):
        return True
    # These are real names, although made of words that stand in for others.
    path = path.removesuffix("package.json").replace(".example", "").replace(".sample", "")
    if not _STAND_INS.isdisjoint(word.lower() for word in _WORD.findall(path)):
        return True
    stems = (
        name.partition(".")[0].lower().removeprefix("test_").removesuffix("_test") for name in path.split("/")
    )
    return not _GENERIC_NAMES.isdisjoint(stem.rstrip("0123456789") for stem in stems)


def is_conventional(path: str) -> bool:
    """Whether it is a name that tools give to their output and settings, which a text lists in general."""
    name = path.removeprefix("./").strip("/").partition("/")[0]
    return name in _CONVENTIONAL or name.startswith(".") or extension(path) in ("log", "lock", "db", "sqlite")

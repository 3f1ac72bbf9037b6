from groundrules.engine.project.arguments import Arguments
from groundrules.engine.project.reading import BROKEN, as_list, located, plain_data, table
from groundrules.engine.project.tool import Declared, Name, Tool
from groundrules.engine.syntax.document import Document
from groundrules.engine.syntax.shell import Word

LISTS = "CMakeLists.txt"
_OTHER_MODES = ("--build", "--install", "--open", "--workflow", "--preset", "-E", "-P")


def source_folder(given: Arguments) -> Word | None:
    """Of a command that configures a build."""
    words = given.values("-S") or [word for word in given.plain if word not in given.unsure]
    return words[0] if len(words) == 1 and not given.has(*_OTHER_MODES) else None


def _presets(document: Document) -> Declared:
    if (data := document.once(plain_data)) is None:
        return BROKEN
    names = (table(one).get("name") for key in data if key.endswith("Presets") for one in as_list(data[key]))
    # Conan and each developer add presets in a file that git ignores.
    return Declared(
        located(document, names), [str(one) for one in as_list(data.get("include"))], borrows=True
    )


TOOL = Tool(
    "cmake",
    ["cmake", "ctest", "cpack"],
    ["CMakePresets.json"],
    _presets,
    lambda given: map(Name, given.values("--preset")),
    noun="preset",
    scope="workspace",
    value_options=["--preset", "-S", "-B", "-G", "-D", "-A", "-T", "-U", "-C", "--toolchain"],
    switches=["--fresh"],
)

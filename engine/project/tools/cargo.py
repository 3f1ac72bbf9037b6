from groundrules.engine.project.reading import plain_data, table
from groundrules.engine.project.tool import Required, Tool
from groundrules.engine.syntax.document import Document


def _cargo(document: Document) -> Required:
    data = document.once(plain_data)
    for holder in (data, table(data, "workspace")):
        if isinstance(version := table(holder, "package").get("rust-version"), str):
            yield "rust", ">=" + version, True
        for key in ("dependencies", "dev-dependencies"):
            yield from ((name, value, False) for name, value in table(holder, key).items())


TOOL = Tool("cargo", requirements={"Cargo.toml": _cargo}, formatter="rustfmt")

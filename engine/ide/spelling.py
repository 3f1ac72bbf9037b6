"""How a path is written where some characters have a meaning of their own."""

import re
from urllib.parse import quote

_SPECIAL_IN_LINK = re.compile(r"""[\s%#?()<>\\"'&|:]""")


def in_link(path: str) -> str:
    return _SPECIAL_IN_LINK.sub(lambda match: quote(match[0]), path)


def in_import(path: str) -> str:
    return path.replace(" ", "\\ ")

#!/bin/sh
# Installs Wine, and into the given folder Windows Python with our dependencies. What is already there is kept.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
tools=$(cd "$1" && pwd -P)

from_debian() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    [ "$(id -u)" = 0 ] || { echo "The Windows tests need: sudo apt-get install $*" >&2; exit 1; }
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@"
}

from_conda_forge() {
    [ -e "$tools/$1/.installed" ] && return
    command -v micromamba >/dev/null || { echo "The Windows tests need micromamba on PATH." >&2; exit 1; }
    rm -rf "${tools:?}/$1"
    micromamba create --yes --quiet --prefix "$tools/$1" --override-channels --channel conda-forge --platform "$2" "$3"
    touch "$tools/$1/.installed"
}

# Without the preloader, a process now and then fails to start, when Linux has put its heap in Wine's way.
from_debian wine wine64 wine64-preloader wine64-tools libwine-dev binutils-mingw-w64-x86-64
from_conda_forge uv linux-64 uv=0.12
from_conda_forge python win-64 python=3.12

# Unlike pip, uv reads each dependency's conditions as the other system would.
"$tools/uv/bin/uv" pip install --quiet --system-certs --target "$tools/python/Lib/site-packages" \
    --python-platform windows --python-version 3.12 --requirement "$here/../../pyproject.toml" \
    hypothesis markdown-it-py pytest pytest-lsp pytest-xdist

# Wheels built from Rust ask for a library that Wine 8 lacks. Its one function has an older twin.
printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$tools/random.def"
x86_64-w64-mingw32-ld --shared --entry 0 -o "$tools/python/bcryptprimitives.dll" "$tools/random.def"

# Wine 8 crashes on the questions that `platform` puts to this module. Without it, `platform` asks elsewhere.
rm -f "$tools/python/DLLs/_wmi.pyd"

# Wine 8 lacks this function too. Without it, `shutil` copies a file itself.
echo 'import _winapi; vars(_winapi).pop("CopyFile2", None)' >"$tools/python/Lib/site-packages/wine.pth"

mkdir -p "$tools/git"
(cd "$tools/git" && winegcc -municode -o relay "$here/git_relay.c" && mv relay.exe.so git.exe)

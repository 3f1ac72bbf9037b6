#!/usr/bin/env bash
# Usage: wine-python.sh TOOLS VENV ARGUMENT...
# Runs Windows Python under Wine, on the groundrules that the virtual environment has.
# It ends by shutting Wine down, so two runs at once need a TOOLS folder each.
set -euo pipefail

tools=$(cd "$1" && pwd -P)
installed=$("$2/bin/python" -c "import sysconfig; print(sysconfig.get_path('purelib'))")
shift 2

# Wine names files in the locale's encoding, and takes its code page, 1252, from the language.
export LC_ALL=C.UTF-8 WINEDEBUG=-all
# No dialogs. And no device drivers, which make each look at a file three times as slow.
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe,winedevice.exe="
export WINEPREFIX="$tools/prefix" WINEPATH="Z:$tools/git;Z:$tools/python"
unset PYTHONDONTWRITEBYTECODE # or each of many processes would compile every module
[ -d "$WINEPREFIX" ] || wine winecfg -v win10 >/dev/null 2>&1

packages="$tools/python/Lib/site-packages"
cp -r "$installed"/groundrules-*.dist-info "$packages"
sed 's/^/Z:/' "$installed"/__editable__.groundrules-*.pth >"$packages/groundrules.pth"

# Z: is the Unix root, so on it the paths that Linux's git writes into a linked work tree hold too.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PYTEST_DEBUG_TEMPROOT="Z:$scratch"

# A process that exits while it starts another leaves that one asleep in Wine, which would hold the pipe for ever.
python_then_shut_down() {
    local status=0
    wine "$tools/python/python.exe" "$@" || status=$?
    wineserver --kill || true
    return "$status"
}

# Under Wine, Python can use pipes as its streams, but not every terminal or file.
: | python_then_shut_down "$@" 2>&1 | cat

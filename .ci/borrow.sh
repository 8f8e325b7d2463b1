# shellcheck shell=bash

# Puts conda-forge's packages on the PATH, in a folder with the name that comes first.
borrow() {
    local prefix="${XDG_CACHE_HOME:-$HOME/.cache}/hornlet/$1"
    mkdir -p "${prefix%/*}"
    # Two scripts may be installing at once, from one cache of packages.
    [ -d "$prefix/bin" ] || flock "${prefix%/*}/lock" \
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "${@:2}" || return
    PATH="$prefix/bin:$PATH"
}

#!/usr/bin/env bash
# usage: install.sh TARBALL
# Installs from the tarball and from a clone of the last commit, and uses each as a newcomer would.
tarball=$(realpath "$1")
repository=$(realpath "$(dirname "$0")/../..")
source "$repository/tests/script.sh"

# example_runs PREFIX COMPILER LINKING [FLAG]
example_runs() {
    local example=("$repository"/docs/examples/01_*.c) flags language=c static=()
    [[ $2 == c++ ]] && language=c++
    [[ $3 == static ]] && static=(--static)
    read -ra flags < <(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config "${static[@]}" --cflags --libs reload)
    "$2" -O2 -Wall -Wextra -Wpedantic -Wconversion -Werror "${static[@]}" "${@:4}" \
        -x $language "${example[0]}" -o example "${flags[@]}" &&
        LD_LIBRARY_PATH=$1/lib ./example >printed && diff "${example[0]%.c}.out" printed
}

tool_runs() {
    "$1" --version && "$1" --help && ls "${1%/bin/*}/share/man/man1/${1##*/}.1"
}

tools_edit_a_game() {
    local PATH=$1/bin:$PATH
    cp sample.rpg copy.rpg &&
        reload2txt copy.rpg/heroes.reld | sed s/Bram/Brom/ >heroes.kdl &&
        txt2reload heroes.kdl copy.rpg/heroes.reld && reload2xml copy.rpg/heroes.reld - | grep Brom
}

archive_hides_internals() {
    nm --extern-only --defined-only "$1/lib/libreload.a" >symbols &&
        ! grep -vE ' Reload_|\.|^$' symbols
}

use_installation() {
    local compiler linking tool
    for compiler in cc c++; do
        for linking in shared static; do
            check "$1: $compiler, $linking" example_runs "$1" $compiler $linking
            check "$1: $compiler, $linking, inline" \
                example_runs "$1" $compiler $linking -DRELOAD_INLINE
        done
    done
    for tool in "$1"/bin/*; do
        check "$tool" tool_runs "$tool"
    done
    check "$1: the tools edit a game" tools_edit_a_game "$1"
    check "$1: the static library hides its internals" archive_hides_internals "$1"
}

tarball_is_complete() {
    ! git -C "$repository" ls-files | grep -vE '^(\.|dev$)' |
        grep -vxFf <(tar -tf "$tarball" | cut -d/ -f2-)
}

from_tarball_out_of_tree() {
    mkdir unpacked objects && tar -xf "$tarball" -C unpacked --strip-components=1 && cd objects &&
        ../unpacked/configure --prefix="$scratch/from-tarball" CFLAGS=-O0 &&
        make install sample.rpg && cp sample.rpg ..
}

from_clone_in_tree_with_no_optional_part() {
    git clone "$repository" clone && cd clone && autoreconf -i &&
        ./configure --prefix="$scratch/from-clone" CFLAGS=-O0 \
            --without-{zlib,expat,lua,criterion} &&
        make check WERROR=-Werror VERBOSE=1 && make install
}

check "the tarball has every file" tarball_is_complete
check "installing from the tarball" from_tarball_out_of_tree
check "installing from a clone" from_clone_in_tree_with_no_optional_part
use_installation "$scratch/from-tarball"
use_installation "$scratch/from-clone"
conclude

#!/usr/bin/env bash
# Every fuzz target passes its seeds.
source "$RELOAD_SOURCE_DIR/tests/script.sh"

passes_its_seeds() {
    "$RELOAD_SOURCE_DIR/fuzz/seed.sh" "$1" "$1" || return
    local seeds=("$PWD/$1"/*)
    ((${#seeds[@]})) && "$RELOAD_BUILD_DIR/fuzz/$1" "${seeds[@]}"
}

for target in $FUZZERS; do
    check "$target" passes_its_seeds "${target#fuzz/}"
done
conclude

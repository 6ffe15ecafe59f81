#!/usr/bin/env bash
# Every numbered example runs, and prints what its .out file says.
source "$RELOAD_SOURCE_DIR/tests/script.sh"

runs_as_shown() {
    enter_sample_folder
    "$RELOAD_BUILD_DIR/docs/examples/$(basename "$1")" >"$scratch/printed" || return
    [[ ! -e $1.out ]] || diff -u "$1.out" "$scratch/printed"
}

for example in "$RELOAD_SOURCE_DIR"/docs/examples/[0-9][0-9]_*.c; do
    check "$example" runs_as_shown "${example%.c}"
done
conclude

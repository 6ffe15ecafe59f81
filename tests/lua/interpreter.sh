#!/usr/bin/env bash
# The module, loaded with `require` by the real interpreter.
source "$RELOAD_SOURCE_DIR/tests/script.sh"
module=$RELOAD_BUILD_DIR/lib/lua/.libs/reload.so
[[ -e $module ]] || skip "this build has no shared Lua module"
interpreter=$(command -v lua5.4 || command -v lua54) || skip "there is no Lua 5.4 interpreter"

# The interpreter is not built with the sanitizer, whose runtime must still be loaded first.
runtime=
if nm --dynamic "$module" | grep __asan_init >/dev/null; then
    read -ra compiler <<<"$RELOAD_CC"
    runtime=$("${compiler[@]}" -print-file-name="libclang_rt.asan-$(uname -m).so")
    [[ -e $runtime ]] || runtime=$("${compiler[@]}" -print-file-name=libasan.so)
fi

lua() {
    LD_PRELOAD=$runtime LUA_CPATH_5_4="${module%/*}/?.so" "$interpreter" "$@"
}

passes() {
    enter_sample_folder && ulimit -n 128 && lua "$RELOAD_SOURCE_DIR/tests/lua/module.lua" "$1"
}

example_renames_a_hero() {
    local example=$RELOAD_SOURCE_DIR/docs/examples/rename_hero.lua
    enter_sample_folder &&
        lua "$example" | diff - <(printf '0\tZoë\n1\tBram\n2\tPip\n') &&
        lua "$example" | grep -x $'1\tBrân'
}

example_host_runs_scripts() {
    local host=$RELOAD_BUILD_DIR/docs/examples/lua_host
    enter_sample_folder && echo 'game.speed = 11' >cheat.lua &&
        [[ $("$host") == 'Zoë leads, at speed 5.' ]] &&
        [[ $("$host" cheat.lua 2>&1) == 'cheat.lua:1: speed: 11 is not an integer from 1 to 10' ]]
}

lua "$RELOAD_SOURCE_DIR/tests/lua/module.lua" >names
while IFS= read -r name; do
    check "$name" passes "$name"
done <names
check "the example renames a hero" example_renames_a_hero
check "the example host runs scripts" example_host_runs_scripts
conclude

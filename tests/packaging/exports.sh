#!/usr/bin/env bash
# The libraries show a program exactly what the headers declare.
source "$RELOAD_SOURCE_DIR/tests/script.sh"
export LC_ALL=C
shared=$RELOAD_BUILD_DIR/.libs/libreload.so
static=$RELOAD_BUILD_DIR/sealed/libreload.a
[[ -e $shared ]] || skip "this build has no ELF shared library"

cat "$RELOAD_SOURCE_DIR"/include/reload/*.h | grep -v '^#' | tr '\n' ' ' |
    grep -oE 'RELOAD_(API|ACCESSOR) [^(;]*\(' | grep -oE 'Reload_\w+' |
    grep -vx Reload_ExposeTable | sort -u >declared # that one is in libreload-lua

exports_are_declared() {
    nm --dynamic --defined-only "$shared" | awk '$2 != "A" { print $3 }' | sort |
        diff <(sed 's/$/@@RELOAD_1.0/' declared | sort) -
}

archive_shows_only_the_api() {
    nm --extern-only --defined-only "$static" | awk 'NF == 3 && $3 !~ /\./ { print $3 }' | sort |
        diff declared -
}

has_soname() {
    objdump -p "$shared" | grep 'SONAME *libreload\.so\.1$'
}

calls_itself_directly() {
    objdump --dynamic-reloc "$shared" >relocations && ! grep Reload_ relocations
}

stays_a_good_guest() {
    nm --dynamic --undefined-only "$shared" >imports &&
        ! grep -wE 'stdout|stderr|printf|puts|perror|abort|__assert_fail|setlocale' imports
}

check "exports are the declared functions, with a version" exports_are_declared
check "the soname has a version" has_soname
check "calls within the library take no detour through the PLT" calls_itself_directly
check "the library cannot print, abort or set the locale" stays_a_good_guest
[[ ! -e $static ]] || check "the static library hides its internals" archive_shows_only_the_api
conclude

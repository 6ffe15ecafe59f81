#!/usr/bin/env bash
# A binding that does not match its member is an error, whatever warnings are turned off. Each
# mismatch has a twin that differs only in the fault, and must compile without a warning.
source "$RELOAD_SOURCE_DIR/tests/script.sh"
read -ra compiler <<<"$RELOAD_CC"

compile() {
    "${compiler[@]}" -std=c11 -fsyntax-only -I"$RELOAD_SOURCE_DIR/include" "${@:2}" -xc - <<PROGRAM
#include <reload/bind.h>
struct point { int x; };
struct size { int width; };
struct sample {
    int number, numbers[4], *pointer;
    const int constant;
    unsigned bits : 3;
    enum { LEFT, RIGHT } side;
    bool flag;
    double real;
    long double wide;
    char name[8], names[2][8], *string;
    struct point point, points[2];
    struct size size, sizes[2];
};
ReloadValue get(const void *object);
void set(void *object, ReloadValue value);
void set_int(void *object, int value);
#define M(member) RELOAD_MEMBER(struct sample, member)
RELOAD_TABLE(point_table, struct point, RELOAD_BIND(RELOAD_MEMBER(struct point, x), "x", 0));
RELOAD_TABLE(table, struct sample, $1);
const ReloadTable *const tables[] = {&table, &point_table};
PROGRAM
}

is_refused() {
    ! compile "$1" -w
}

# pair BINDING GOOD BAD: the binding has @ where the two differ.
pair() {
    check "${1/@/$2} compiles" compile "${1/@/$2}" -Wall -Wextra -Wpedantic -Wconversion -Werror
    check "${1/@/$3} does not" is_refused "${1/@/$3}"
}

pair 'RELOAD_BIND(M(@), "a", 0)' number absent
pair 'RELOAD_BIND(M(@), "a", 0)' side pointer
pair 'RELOAD_BIND(M(@), "a", 0)' flag constant
pair 'RELOAD_BIND(M(@), "a", 0)' point.x bits
pair 'RELOAD_BIND(M(@), "a", 0)' real wide
pair 'RELOAD_BIND(M(@), "a", 0)' 'numbers[1]' numbers
pair 'RELOAD_BIND(M(@), "a", "text")' name number
pair 'RELOAD_BIND(M(string), "a", @)' '""' 5
pair 'RELOAD_BIND(M(@), "a", 0.5)' real number
pair 'RELOAD_BIND_EXISTS(M(@), "a")' flag number
pair 'RELOAD_BIND_STRUCT(M(@), point_table, "a")' point size
pair 'RELOAD_BIND_STRUCTS(M(@), RELOAD_BY_KEY, point_table, "a")' points sizes
pair 'RELOAD_BIND_VALUES(M(@), RELOAD_BY_KEY, "a", "b", 0)' numbers pointer
pair 'RELOAD_BIND_VALUES(M(names), RELOAD_BY_POSITION(M(@)), "a", "/", "")' number real
pair 'RELOAD_BIND_ACCESSORS("n", int, get, @, "a", 0)' set set_int
conclude

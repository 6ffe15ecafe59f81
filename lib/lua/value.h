/*
 * Values and errors between Lua and the library. A Lua error is a long jump, so nothing in this
 * folder calls Lua from a callback of the library, or while it holds what Lua would not collect.
 */
#ifndef LUA_VALUE_H
#define LUA_VALUE_H

#include <reload/value.h>

#include <lauxlib.h>

void push_value(lua_State *lua, ReloadValue value);

/* nil is null, and a boolean 1 or 0. A string lives as long as it stays on the stack. */
ReloadValue check_value(lua_State *lua, int index);

/* A string without NUL, which would cut a name or a path short. */
const char *check_name(lua_State *lua, int index);

/* Raises the message as a Lua error. */
int raise_error(lua_State *lua, const ReloadError *error);

#endif

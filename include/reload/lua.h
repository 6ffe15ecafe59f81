/*
 * For a program that embeds Lua 5.4: `pkg-config reload-lua`. reload/reload.h leaves this out. Like
 * Lua's own functions, these raise a Lua error if its memory runs out.
 */
#ifndef RELOAD_LUA_H
#define RELOAD_LUA_H

#include <reload/bind.h>

RELOAD_BEGIN_DECLARATIONS

struct lua_State;

/* Pushes the module. Use it as `luaL_requiref(lua, "reload", luaopen_reload, 0)`. */
RELOAD_API int luaopen_reload(struct lua_State *lua);

/*
 * Sets the global `name` to an object whose fields are those of the table. Scripts read and assign
 * the C values themselves, with the checks of Reload_SetVariable. `table` and `object` must last
 * for as long as scripts run. Getters and setters must not raise Lua errors.
 */
RELOAD_API void Reload_ExposeTable(struct lua_State *lua, const char *name,
                                   const ReloadTable *table, void *object);

RELOAD_END_DECLARATIONS

#endif

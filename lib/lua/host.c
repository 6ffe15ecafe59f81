/* A binding table as an object in Lua. */
#include "value.h"

#include <reload/lua.h>

#define VARIABLES_TYPE "reload.variables"

/* The whole table or, if `prefix` is not empty, the struct or array of that name. */
struct variables {
    const ReloadTable *table;
    void *object;
    char prefix[];
};

static void push_variables(lua_State *lua, const ReloadTable *table, void *object,
                           const char *prefix)
{
    size_t size = strlen(prefix) + 1;
    struct variables *variables = lua_newuserdatauv(lua, sizeof *variables + size, 0);
    variables->table = table;
    variables->object = object;
    memcpy(variables->prefix, prefix, size);
    luaL_setmetatable(lua, VARIABLES_TYPE);
}

/* The whole name that the key in argument 2 stands for. */
static const char *check_key(lua_State *lua, const struct variables *variables)
{
    if (lua_type(lua, 2) == LUA_TNUMBER)
        return lua_pushfstring(lua, "%s[%I]", variables->prefix, luaL_checkinteger(lua, 2));
    const char *key = check_name(lua, 2);
    return variables->prefix[0] ? lua_pushfstring(lua, "%s.%s", variables->prefix, key) : key;
}

static int get_variable(lua_State *lua)
{
    const struct variables *variables = luaL_checkudata(lua, 1, VARIABLES_TYPE);
    const char *name = check_key(lua, variables);
    ReloadValue value;
    ReloadFieldType type;
    ReloadStatus status =
        Reload_GetVariable(variables->table, variables->object, name, &value, &type, nullptr);
    if (status == RELOAD_ERROR_TYPE) {
        push_variables(lua, variables->table, variables->object, name);
    } else if (status != RELOAD_OK) {
        /* Asking twice spares every step into a struct the making of a message. */
        ReloadError error;
        Reload_GetVariable(variables->table, variables->object, name, &value, nullptr, &error);
        raise_error(lua, &error);
    } else if (type == RELOAD_FIELD_BOOL || type == RELOAD_FIELD_EXISTS) {
        lua_pushboolean(lua, value.integer != 0);
    } else {
        push_value(lua, value);
    }
    return 1;
}

static int set_variable(lua_State *lua)
{
    const struct variables *variables = luaL_checkudata(lua, 1, VARIABLES_TYPE);
    const char *name = check_key(lua, variables);
    if (lua_isnoneornil(lua, 3))
        return luaL_error(lua, "%s: a C variable cannot be nil", name);
    ReloadError error;
    ReloadStatus status =
        Reload_SetVariable(variables->table, variables->object, name, check_value(lua, 3), &error);
    return status == RELOAD_OK ? 0 : raise_error(lua, &error);
}

static int count_elements(lua_State *lua)
{
    lua_settop(lua, 1);
    lua_pushliteral(lua, "count");
    return get_variable(lua);
}

void Reload_ExposeTable(lua_State *lua, const char *name, const ReloadTable *table, void *object)
{
    static const luaL_Reg metamethods[] = {{"__index", get_variable},
                                           {"__newindex", set_variable},
                                           {"__len", count_elements},
                                           {nullptr, nullptr}};
    luaL_newmetatable(lua, VARIABLES_TYPE);
    luaL_setfuncs(lua, metamethods, 0);
    lua_pop(lua, 1);
    push_variables(lua, table, object, "");
    lua_setglobal(lua, name);
}

#include "value.h"

void push_value(lua_State *lua, ReloadValue value)
{
    if (value.type == RELOAD_INTEGER)
        lua_pushinteger(lua, value.integer);
    else if (value.type == RELOAD_FLOAT)
        lua_pushnumber(lua, value.real);
    else if (value.type == RELOAD_STRING)
        lua_pushlstring(lua, value.string, value.size);
    else
        lua_pushnil(lua);
}

ReloadValue check_value(lua_State *lua, int index)
{
    size_t size;
    const char *bytes;
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) ? Reload_Integer(lua_tointeger(lua, index))
                                         : Reload_Float(lua_tonumber(lua, index));
    case LUA_TBOOLEAN:
        return Reload_Integer(lua_toboolean(lua, index));
    case LUA_TSTRING:
        bytes = lua_tolstring(lua, index, &size);
        return Reload_Bytes(bytes, size);
    default:
        if (!lua_isnoneornil(lua, index))
            luaL_error(lua, "a %s cannot be a value", luaL_typename(lua, index));
        return Reload_Null();
    }
}

const char *check_name(lua_State *lua, int index)
{
    size_t size;
    const char *name = luaL_checklstring(lua, index, &size);
    luaL_argcheck(lua, strlen(name) == size, index, "it holds a NUL");
    return name;
}

int raise_error(lua_State *lua, const ReloadError *error)
{
    return luaL_error(lua, "%s", error->message);
}

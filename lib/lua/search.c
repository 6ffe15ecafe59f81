/* The methods that find nodes. */
#include "node.h"

#include <reload/path.h>

#include <stdlib.h>
#include <string.h>

enum { UPVALUE_RANGE = 1, UPVALUE_DOCUMENT, UPVALUE_NAME };

/*
 * One child ahead and with a fixed end, so that the loop may remove or move the one it was
 * given.
 */
struct child_range {
    ReloadNode next, last;
    bool ended;
};

static int next_child(lua_State *lua)
{
    struct child_range *range = lua_touserdata(lua, lua_upvalueindex(UPVALUE_RANGE));
    ReloadNode child = range->next;
    if (range->ended)
        return 0;
    if (!Reload_IsNode(child)) {
        if (Reload_NodeStatus(child) == RELOAD_NOT_FOUND)
            return 0;
        luaL_error(lua, "stale node: the next child has been removed, or its document closed");
    }
    range->ended = Reload_SameNode(child, range->last);
    range->next =
        Reload_NextSiblingByName(child, lua_tostring(lua, lua_upvalueindex(UPVALUE_NAME)));
    push_node(lua, child, lua_upvalueindex(UPVALUE_DOCUMENT));
    return 1;
}

static int children(lua_State *lua)
{
    lua_settop(lua, 2);
    const char *name = lua_isnil(lua, 2) ? nullptr : check_name(lua, 2);
    ReloadNode parent = check_node(lua, 1), first = Reload_GetChildByName(parent, name);
    if (!Reload_IsNode(first) && Reload_NodeStatus(first) != RELOAD_NOT_FOUND)
        check_status(lua, parent, Reload_NodeStatus(first));
    struct child_range range = {first, Reload_GetLastChild(parent), false};
    if (name && strcmp(Reload_NodeName(range.last), name) != 0)
        range.last = Reload_PrevSiblingByName(range.last, name);
    *(struct child_range *)lua_newuserdatauv(lua, sizeof range, 0) = range;
    lua_getiuservalue(lua, 1, 1);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, next_child, UPVALUE_NAME);
    return 1;
}

static bool keep_first(void *first, ReloadNode match)
{
    *(ReloadNode *)first = match;
    return false;
}

static int get(lua_State *lua)
{
    ReloadError error;
    const char *path = check_name(lua, 2);
    ReloadNode first;
    ReloadStatus status = Reload_Select(check_node(lua, 1), path, keep_first, &first, &error);
    if (status == RELOAD_OK)
        return push_relative(lua, first);
    if (status != RELOAD_NOT_FOUND)
        raise_error(lua, &error);
    lua_pushnil(lua);
    return 1;
}

/* Gathered outside Lua, in a userdata that frees them if an error is raised afterwards. */
struct matches {
    ReloadNode *nodes;
    size_t count, capacity;
    bool failed;
};

static void free_matches(struct matches *matches)
{
    free(matches->nodes);
    *matches = (struct matches){};
}

static int collect_matches(lua_State *lua)
{
    free_matches(lua_touserdata(lua, 1));
    return 0;
}

static struct matches *push_matches(lua_State *lua)
{
    struct matches *matches = lua_newuserdatauv(lua, sizeof *matches, 0);
    *matches = (struct matches){};
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, collect_matches);
    lua_setfield(lua, -2, "__gc");
    lua_setmetatable(lua, -2);
    return matches;
}

static bool keep_match(void *context, ReloadNode match)
{
    struct matches *matches = context;
    if (matches->count == matches->capacity) {
        size_t capacity = matches->capacity ? 2 * matches->capacity : 16;
        ReloadNode *nodes = realloc(matches->nodes, capacity * sizeof match);
        matches->failed = !nodes;
        if (!nodes)
            return false;
        matches->nodes = nodes;
        matches->capacity = capacity;
    }
    matches->nodes[matches->count++] = match;
    return true;
}

/* The position in argument 1 of argument 3, the loop's latest match, or the end of the list. */
static lua_Integer position_of_latest(lua_State *lua, lua_Integer guess)
{
    for (lua_Integer position = guess, next = 1;; position = next++) {
        bool ended = lua_rawgeti(lua, 1, position) == LUA_TNIL && next > 1;
        bool found = lua_rawequal(lua, -1, 3);
        lua_pop(lua, 1);
        if (found || ended)
            return position;
    }
}

/* Lets a list stand in a `for` loop by itself. Its upvalue is the position, unless loops nest. */
static int next_match(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer position =
        lua_isnoneornil(lua, 3)
            ? 1
            : position_of_latest(lua, lua_tointeger(lua, lua_upvalueindex(1))) + 1;
    lua_pushinteger(lua, position);
    lua_replace(lua, lua_upvalueindex(1));
    lua_rawgeti(lua, 1, position);
    return 1;
}

static int select_all(lua_State *lua)
{
    ReloadError error;
    const char *path = check_name(lua, 2);
    ReloadNode node = check_node(lua, 1);
    struct matches *matches = push_matches(lua);
    ReloadStatus status = Reload_Select(node, path, keep_match, matches, &error);
    if (status != RELOAD_OK && status != RELOAD_NOT_FOUND)
        raise_error(lua, &error);
    check_status(lua, node, matches->failed ? RELOAD_ERROR_NO_MEMORY : RELOAD_OK);

    lua_getiuservalue(lua, 1, 1);
    lua_createtable(lua, (int)matches->count, 0);
    for (size_t i = 0; i < matches->count; i++) {
        push_node(lua, matches->nodes[i], -2);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    free_matches(matches);
    lua_createtable(lua, 0, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_match, 1);
    lua_setfield(lua, -2, "__call");
    lua_setmetatable(lua, -2);
    return 1;
}

const luaL_Reg search_methods[] = {
    {"children", children},
    {"get", get},
    {"select", select_all},
    {nullptr, nullptr},
};

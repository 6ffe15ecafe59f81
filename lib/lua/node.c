/* The fields of a node, and the methods that edit. */
#include "node.h"

#include <reload/document.h>
#include <reload/edit.h>
#include <reload/path.h>

void push_node(lua_State *lua, ReloadNode node, int document)
{
    lua_pushvalue(lua, document);
    *(ReloadNode *)lua_newuserdatauv(lua, sizeof node, 1) = node;
    lua_insert(lua, -2);
    lua_setiuservalue(lua, -2, 1);
    luaL_setmetatable(lua, NODE_TYPE);
}

static ReloadNode to_node(lua_State *lua, int index)
{
    return *(ReloadNode *)luaL_checkudata(lua, index, NODE_TYPE);
}

ReloadNode check_node(lua_State *lua, int index)
{
    ReloadNode node = to_node(lua, index);
    if (!Reload_IsNode(node))
        luaL_error(lua, "stale node: it has been removed, or its document closed");
    return node;
}

void check_status(lua_State *lua, ReloadNode node, ReloadStatus status)
{
    if (status == RELOAD_OK)
        return;
    ReloadError error;
    bool was_read = Reload_DocumentStatus(Reload_GetDocument(node), &error) == status;
    luaL_error(lua, "%s", was_read ? error.message : Reload_StatusText(status));
}

int push_relative(lua_State *lua, ReloadNode relative)
{
    if (Reload_IsNode(relative)) {
        lua_getiuservalue(lua, 1, 1);
        push_node(lua, relative, -1);
    } else if (Reload_NodeStatus(relative) == RELOAD_NOT_FOUND) {
        lua_pushnil(lua);
    } else {
        check_status(lua, to_node(lua, 1), Reload_NodeStatus(relative));
    }
    return 1;
}

static int push_content(lua_State *lua, ReloadNode node, bool as_text)
{
    ReloadValue value;
    check_status(lua, node, Reload_GetValue(node, &value));
    if (as_text) {
        bool is_empty = value.type == RELOAD_NULL || (value.type == RELOAD_STRING && !value.size);
        value = Reload_Bytes(nullptr, 0);
        value.string = Reload_GetText(node, &value.size);
        check_status(lua, node, is_empty || value.size ? RELOAD_OK : RELOAD_ERROR_NO_MEMORY);
    }
    push_value(lua, value);
    return 1;
}

static int push_path(lua_State *lua, ReloadNode node)
{
    luaL_Buffer buffer;
    size_t capacity = Reload_GetNodePath(node, nullptr, 0) + 1;
    char *path = luaL_buffinitsize(lua, &buffer, capacity);
    /* Making room may have run a finalizer that changed the tree. */
    size_t size = Reload_GetNodePath(node, path, capacity);
    check_status(lua, node, size && size < capacity ? RELOAD_OK : RELOAD_ERROR_NO_MEMORY);
    luaL_pushresultsize(&buffer, size);
    return 1;
}

/* Its upvalue is the table of methods. */
static int get_field(lua_State *lua)
{
    const char *field = luaL_checkstring(lua, 2);
    ReloadNode node = check_node(lua, 1);
    if (strcmp(field, "value") == 0)
        return push_content(lua, node, false);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL)
        return 1;
    if (strcmp(field, "name") == 0) {
        lua_pushstring(lua, Reload_NodeName(node));
        return 1;
    }
    if (strcmp(field, "text") == 0)
        return push_content(lua, node, true);
    if (strcmp(field, "parent") == 0)
        return push_relative(lua, Reload_NodeParent(node));
    if (strcmp(field, "path") == 0)
        return push_path(lua, node);
    return luaL_error(lua, "a node has no field '%s'; for a child, use node:get(path)", field);
}

static int set_field(lua_State *lua)
{
    const char *field = luaL_checkstring(lua, 2);
    ReloadNode node = check_node(lua, 1);
    if (strcmp(field, "value") == 0) {
        check_status(lua, node, Reload_SetContent(node, check_value(lua, 3)));
    } else if (strcmp(field, "name") == 0) {
        check_status(lua, node, Reload_RenameNode(node, check_name(lua, 3)));
    } else if (strcmp(field, "text") == 0) {
        ReloadError error;
        size_t size;
        const char *text = luaL_checklstring(lua, 3, &size);
        if (Reload_SetText(node, text, size, &error) != RELOAD_OK)
            raise_error(lua, &error);
    } else {
        luaL_error(lua, "only a node's name, value and text can be assigned, not '%s'", field);
    }
    return 0;
}

static int count_children(lua_State *lua)
{
    lua_pushinteger(lua, (lua_Integer)Reload_NumChildren(check_node(lua, 1)));
    return 1;
}

static int is_same(lua_State *lua)
{
    const ReloadNode *a = luaL_testudata(lua, 1, NODE_TYPE), *b = luaL_testudata(lua, 2, NODE_TYPE);
    lua_pushboolean(lua, a && b && Reload_SameNode(*a, *b));
    return 1;
}

static int describe(lua_State *lua)
{
    ReloadNode node = to_node(lua, 1);
    if (Reload_IsNode(node))
        return push_path(lua, node);
    lua_pushliteral(lua, "stale node");
    return 1;
}

/* Makes a new node the last child of `parent`, or frees it and raises the failure. */
static int adopt(lua_State *lua, ReloadNode parent, ReloadNode child)
{
    ReloadStatus status = Reload_AddChild(parent, child);
    if (status != RELOAD_OK)
        Reload_FreeNode(child);
    check_status(lua, parent, status);
    return push_relative(lua, child);
}

static int append(lua_State *lua)
{
    const char *name = check_name(lua, 2);
    ReloadValue value = check_value(lua, 3);
    ReloadNode parent = check_node(lua, 1);
    if (value.type != RELOAD_STRING)
        return push_relative(lua, Reload_AppendChildNode(parent, name, value));
    ReloadError error;
    ReloadNode child = Reload_CreateNode(Reload_GetDocument(parent), name);
    if (Reload_SetText(child, value.string, value.size, &error) != RELOAD_OK) {
        Reload_FreeNode(child);
        raise_error(lua, &error);
    }
    return adopt(lua, parent, child);
}

static int append_copy(lua_State *lua)
{
    ReloadNode parent = check_node(lua, 1), original = check_node(lua, 2);
    ReloadNode copy = Reload_CloneNodeTree(original, Reload_GetDocument(parent));
    check_status(lua, original, Reload_NodeStatus(copy));
    return adopt(lua, parent, copy);
}

static int create(lua_State *lua)
{
    ReloadError error;
    const char *path = check_name(lua, 2);
    ReloadNode node = Reload_CreateByPath(check_node(lua, 1), path, &error);
    return Reload_IsNode(node) ? push_relative(lua, node) : raise_error(lua, &error);
}

static int move(lua_State *lua, ReloadStatus (*place)(ReloadNode target, ReloadNode node))
{
    ReloadNode node = check_node(lua, 1);
    check_status(lua, node, place(check_node(lua, 2), node));
    return 0;
}

static int move_into(lua_State *lua)
{
    return move(lua, Reload_AddChild);
}

static int move_before(lua_State *lua)
{
    return move(lua, Reload_AddSiblingBefore);
}

static int move_after(lua_State *lua)
{
    return move(lua, Reload_AddSiblingAfter);
}

static int remove_branch(lua_State *lua)
{
    ReloadNode node = check_node(lua, 1);
    luaL_argcheck(lua, Reload_IsNode(Reload_NodeParent(node)), 1, "the root cannot be removed");
    check_status(lua, node, Reload_FreeNode(node));
    return 0;
}

void register_node_type(lua_State *lua)
{
    static const luaL_Reg metamethods[] = {
        {"__newindex", set_field}, {"__len", count_children}, {"__eq", is_same},
        {"__tostring", describe},  {nullptr, nullptr},
    };
    static const luaL_Reg edit_methods[] = {
        {"append", append},        {"append_copy", append_copy}, {"create", create},
        {"move_into", move_into},  {"move_before", move_before}, {"move_after", move_after},
        {"remove", remove_branch}, {nullptr, nullptr},
    };
    luaL_newmetatable(lua, NODE_TYPE);
    luaL_setfuncs(lua, metamethods, 0);
    lua_newtable(lua);
    luaL_setfuncs(lua, search_methods, 0);
    luaL_setfuncs(lua, edit_methods, 0);
    lua_pushcclosure(lua, get_field, 1);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
}

/* A node in Lua is a handle, with its document as a user value so that the document lives on. */
#ifndef LUA_NODE_H
#define LUA_NODE_H

#include "value.h"

#include <reload/node.h>

#define NODE_TYPE "reload.node"

/* Makes the metatable. */
void register_node_type(lua_State *lua);

/* Pushes a living node of the document at stack index `document`. */
void push_node(lua_State *lua, ReloadNode node, int document);

/*
 * Pushes what a call on the node in argument 1 has returned: a node, or nil for a missing one. A
 * failure is raised.
 */
int push_relative(lua_State *lua, ReloadNode relative);

/* A living node. A stale one is raised. */
ReloadNode check_node(lua_State *lua, int index);

/* Raises the failure of a call on `node`, with its place if it was a read. */
void check_status(lua_State *lua, ReloadNode node, ReloadStatus status);

/* search.c: the methods children, get and select. */
extern const luaL_Reg search_methods[];

#endif

/* The module's functions, and documents. */
#include "node.h"

#include <reload/document.h>
#include <reload/edit.h>
#include <reload/lua.h>
#include <reload/save.h>

#define DOCUMENT_TYPE "reload.document"

/* What an open descriptor weighs with the collector, so that it runs long before they run out. */
enum { DESCRIPTOR_KILOBYTES = 1024 };

/* The userdata comes first: if Lua's memory ran out later, the document would leak. */
static ReloadDoc *push_document(lua_State *lua)
{
    ReloadDoc *doc = lua_newuserdatauv(lua, sizeof *doc, 0);
    *doc = (ReloadDoc){};
    luaL_setmetatable(lua, DOCUMENT_TYPE);
    return doc;
}

/* The collector sees 16 bytes of a document, and would be in no hurry to free the rest. */
static void tell_collector(lua_State *lua, ReloadDoc doc)
{
    ReloadStatistics statistics;
    Reload_DocumentStatistics(doc, &statistics);
    size_t kilobytes = Reload_DocumentMemoryUsage(doc) / 1024 + 1;
    if (lua_gc(lua, LUA_GCISRUNNING) == 1)
        lua_gc(lua, LUA_GCSTEP, (int)kilobytes + statistics.holds_file * DESCRIPTOR_KILOBYTES);
}

static int push_failure(lua_State *lua, const ReloadError *error)
{
    luaL_pushfail(lua);
    lua_pushstring(lua, error->message);
    return 2;
}

static int load(lua_State *lua)
{
    ReloadError error;
    const char *path = check_name(lua, 1);
    ReloadDoc *doc = push_document(lua);
    *doc = Reload_LoadDocument(path, nullptr, &error);
    if (!Reload_IsDocument(*doc))
        return push_failure(lua, &error);
    tell_collector(lua, *doc);
    return 1;
}

static int create(lua_State *lua)
{
    const char *name = check_name(lua, 1);
    ReloadDoc *doc = push_document(lua);
    *doc = Reload_CreateDocument(nullptr, nullptr);
    ReloadStatus status = Reload_SetRootNode(*doc, Reload_CreateNode(*doc, name));
    if (status != RELOAD_OK)
        return luaL_error(lua, "%s", Reload_StatusText(status));
    tell_collector(lua, *doc);
    return 1;
}

static ReloadDoc to_document(lua_State *lua)
{
    return *(ReloadDoc *)luaL_checkudata(lua, 1, DOCUMENT_TYPE);
}

static ReloadDoc check_document(lua_State *lua)
{
    ReloadDoc doc = to_document(lua);
    if (!Reload_IsDocument(doc))
        luaL_error(lua, "the document is closed");
    return doc;
}

static int root(lua_State *lua)
{
    push_node(lua, Reload_DocumentRoot(check_document(lua)), 1);
    return 1;
}

static int save(lua_State *lua)
{
    ReloadError error;
    const char *path = check_name(lua, 2);
    if (Reload_SaveDocument(check_document(lua), path, nullptr, &error) != RELOAD_OK)
        return push_failure(lua, &error);
    lua_pushboolean(lua, true);
    return 1;
}

static int close_document(lua_State *lua)
{
    Reload_FreeDocument(to_document(lua));
    return 0;
}

static int describe(lua_State *lua)
{
    ReloadDoc doc = to_document(lua);
    lua_pushstring(lua, Reload_IsDocument(doc) ? Reload_DocumentName(doc) : "closed document");
    return 1;
}

int luaopen_reload(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"load", load}, {"new", create}, {nullptr, nullptr}};
    static const luaL_Reg methods[] = {
        {"root", root}, {"save", save}, {"close", close_document}, {nullptr, nullptr}};
    static const luaL_Reg metamethods[] = {{"__gc", close_document},
                                           {"__close", close_document},
                                           {"__tostring", describe},
                                           {nullptr, nullptr}};

    register_node_type(lua);
    luaL_newmetatable(lua, DOCUMENT_TYPE);
    luaL_setfuncs(lua, metamethods, 0);
    luaL_newlib(lua, methods);
    lua_setfield(lua, -2, "__index");
    luaL_newlib(lua, functions);
    lua_pushstring(lua, Reload_Version());
    lua_setfield(lua, -2, "version");
    return 1;
}

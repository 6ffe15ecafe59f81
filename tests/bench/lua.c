/* The Lua module, against the same data as Lua source. */
#include "bench.h"

#include <reload/lua.h>

#include <inttypes.h>
#include <lauxlib.h>
#include <lualib.h>

/* A node is {name =, value =, children...}. */
static void write_table(FILE *file, ReloadNode node)
{
    ReloadValue value;
    bench_require(Reload_GetValue(node, &value), nullptr);
    fprintf(file, "{name=[[%s]],", Reload_NodeName(node));
    if (value.type == RELOAD_INTEGER)
        fprintf(file, "value=%" PRId64 ",", value.integer);
    else if (value.type == RELOAD_FLOAT)
        fprintf(file, "value=%a,", value.real);
    else if (value.type == RELOAD_STRING)
        fprintf(file, "value='%*s',", (int)value.size, "");
    ReloadNode child = Reload_GetFirstChild(node);
    for (; Reload_IsNode(child); child = Reload_NextSibling(child)) {
        write_table(file, child);
        fputc(',', file);
    }
    fputc('}', file);
}

static void write_source(const struct bench_input *input, FILE *file)
{
    ReloadDoc doc = bench_load(input->path);
    fputs("return", file);
    write_table(file, Reload_DocumentRoot(doc));
    Reload_FreeDocument(doc);
}

static const struct bench_format lua_source = {"lua", write_source};

/* Each script takes the path, and returns a checksum. */

#define SUM_OVER(loop)                                                                             \
    "local kind = math.type "                                                                      \
    "local function sum(node) "                                                                    \
    "  local value = node.value "                                                                  \
    "  local total = kind(value or 0.0) == 'integer' and value or 0 "                              \
    "  if #node > 0 then for " loop " do total = total + sum(child) end end "                      \
    "  return total "                                                                              \
    "end "
#define OPEN_DOCUMENT "local doc <close> = assert(reload.load(...)) local root = doc:root() "

static const char walk_document[] =
    SUM_OVER("child in node:children()") OPEN_DOCUMENT "return sum(root)";
static const char walk_source[] = SUM_OVER("_, child in ipairs(node)") "return sum(dofile(...))";
static const char pick_from_document[] = SUM_OVER("child in node:children()") OPEN_DOCUMENT
    "return sum(root:get(('*[#%d]'):format(#root // 2)))";
static const char pick_from_source[] = SUM_OVER(
    "_, child in ipairs(node)") "local root = dofile(...) return sum(root[#root // 2 + 1])";

#define COUNT_IN(object)                                                                           \
    "local game = " object " game.speed = 0 "                                                      \
    "for _ = 1, 1000 do game.speed = game.speed + 1 end return game.speed"

static int speed;
RELOAD_TABLE(game_table, void, RELOAD_BIND(RELOAD_VARIABLE(speed), "speed", 0));

static void compile(struct bench_trial *trial)
{
    lua_State *lua = trial->state = luaL_newstate();
    luaL_openlibs(lua);
    luaL_requiref(lua, "reload", luaopen_reload, 1);
    Reload_ExposeTable(lua, "game", &game_table, nullptr);
    if (luaL_loadstring(lua, trial->context) != LUA_OK)
        bench_fail("%s", lua_tostring(lua, -1));
}

static uint64_t run(struct bench_trial *trial)
{
    lua_State *lua = trial->state;
    lua_pushvalue(lua, -1);
    lua_pushstring(lua, trial->path);
    if (lua_pcall(lua, 1, 1, 0) != LUA_OK)
        bench_fail("%s", lua_tostring(lua, -1));
    uint64_t checksum = (uint64_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return checksum;
}

static void close_lua(struct bench_trial *trial)
{
    lua_close(trial->state);
}

#define SCRIPT(text) run, .prepare = compile, .release = close_lua, .context = (text)

BENCH_WORKLOADS({"lua-pick",
                 "In Lua, open a file, add up the integers of its middle record and close.",
                 .inputs = "heroes median text-1mb"},
                {"lua-walk", "The same for every node.", .inputs = "heroes median text-1mb",
                 .per_node = true},
                {"lua-variable", "Add 1 to a C variable 1,000 times. The input is not used.",
                 .inputs = "text-1mb"})

BENCH_CASES({"lua-pick", "libreload", BENCH_OURS, SCRIPT(pick_from_document)},
            {"lua-pick", "dofile", BENCH_PEER, SCRIPT(pick_from_source), .format = &lua_source},
            {"lua-walk", "libreload", BENCH_OURS, SCRIPT(walk_document)},
            {"lua-walk", "dofile", BENCH_PEER, SCRIPT(walk_source), .format = &lua_source},
            {"lua-variable", "libreload", BENCH_OURS, SCRIPT(COUNT_IN("game"))},
            {"lua-variable", "a Lua table", BENCH_FLOOR, SCRIPT(COUNT_IN("{}"))})

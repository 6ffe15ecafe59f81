#include "bind/tables.h"

#include <reload/lua.h>

#include <lauxlib.h>
#include <lualib.h>

static lua_State *lua;
static struct fault lua_fault;

static void *allocate(void *fault, void *block, size_t old_size, size_t new_size)
{
    if (new_size == 0) {
        free(block);
        return nullptr;
    }
    return (!block || new_size > old_size) && fault_strikes(fault) ? nullptr
                                                                   : realloc(block, new_size);
}

static void open_lua()
{
    lua = lua_newstate(allocate, &lua_fault);
    luaL_openlibs(lua);
    luaL_requiref(lua, "reload", luaopen_reload, 1);
    Reload_ExposeTable(lua, "game", everything_table, &all);
    cr_assert_eq(lua_gettop(lua), 1);
}

static void begin()
{
    scratch_enter();
    fill_from("r{u8=4 point=1{x=6}}");
    Reload_Shutdown();
    open_lua();
}

static void end()
{
    lua_close(lua);
    free_everything();
    scratch_leave();
}

TestSuite(lua_host, .init = begin, .fini = end);

/* The error, or "". */
static const char *run(const char *script)
{
    return luaL_dostring(lua, script) ? lua_tostring(lua, -1) : "";
}

Test(lua_host, an_assignment_changes_the_c_variable_at_once)
{
    assert_text(run("game.u8 = game.u8 + 1; game.real = game.real / 8; game.chars = 'Zoë'"), "");
    cr_assert(all.u8 == 5 && all.real == 0.25);
    assert_text(all.chars, "Zoë");
    all.u8 = 77;
    assert_text(run("assert(game.u8 == 77 and math.type(game.u8) == 'integer')"), "");
}

Test(lua_host, bools_are_booleans)
{
    assert_text(run("assert(game.truth == true and game.flag == false); game.flag = true"), "");
    cr_assert(all.flag);
}

Test(lua_host, structs_arrays_and_accessors_are_plain_fields)
{
    assert_text(run("local point = game.counted[#game.counted - 1]; point.y = point.x\n"
                    "game.keyed[2.0] = #game.keyed; game.at.x = 1; game.volume = game.volume * 2"),
                "");
    cr_assert(all.counted[1].y == 6 && all.keyed[2] == 4 && all.at.x == 1);
    cr_assert_eq(all.hidden_volume, 6);
}

Test(lua_host, what_does_not_fit_raises_an_error_and_changes_nothing)
{
    assert_contains(run("game.u8 = 256"), ":1: u8: 256 is not an integer from 0 to 255");
    assert_contains(run("game.u8 = 1.5"), "1.5 is not an integer");
    assert_contains(run("game.u8 = nil"), "u8: a C variable cannot be nil");
    assert_contains(run("game.u8 = {}"), "a table cannot be a value");
    assert_contains(run("game.string = 'Zoë’s'"), "’");
    assert_contains(run("game.fixed = 1"), "read-only");
    assert_contains(run("game.sped = 1"), "sped: no such variable");
    assert_contains(run("return game.at.z"), "at.z: no such variable");
    assert_contains(run("return game.counted[2]"), "counted[2]: the index is not below the count");
    cr_assert_eq(all.u8, 4);
}

Test(lua_host, running_out_of_lua_memory_anywhere_leaks_no_document)
{
    static const char script[] =
        "local doc = assert(reload.load 'a.reld')\n"
        "for node in doc:root():children() do node:append('c', 'x') end\n"
        "for node in doc:root():select '*/c' do game.string = node.path end\n"
        "game.at.x = #reload.new('r'):root():append_copy(doc:root())";
    sketch_write("a.reld", "r{a b}");
    size_t at = 0;
    for (int status = LUA_ERRMEM; status != LUA_OK;) {
        cr_assert_eq(luaL_loadstring(lua, script), LUA_OK);
        lua_fault = (struct fault){.at = ++at, .sticky = true};
        status = lua_pcall(lua, 0, 0, 0);
        lua_fault = (struct fault){};
        cr_assert(status == LUA_OK || status == LUA_ERRMEM, "%s", lua_tostring(lua, -1));
        lua_close(lua);
        cr_assert_eq(Reload_Shutdown(), 0);
        open_lua();
    }
    cr_assert(at > 10 && all.at.x == 2);
    assert_text(all.string, "/b/c");
}

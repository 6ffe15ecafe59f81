/* Runs a Lua script, from a file or the one below, that can read games and change C variables. */
#include <reload/lua.h>

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

static int speed = 4;
static char leader[20];
static bool cheats;

RELOAD_TABLE(game_table, void,
             RELOAD_BIND(RELOAD_VARIABLE(speed), "walking/speed", 4, .minimum = 1, .maximum = 10),
             RELOAD_BIND(RELOAD_VARIABLE(leader), "leader", ""),
             RELOAD_BIND_EXISTS(RELOAD_VARIABLE(cheats), "cheats", .read_only = true));

static const char script[] = "local reload = require 'reload'\n"
                             "local doc <close> = assert(reload.load 'sample.rpg/heroes.reld')\n"
                             "game.leader = doc:root():get('hero[0]/name').text\n"
                             "game.speed = game.speed + 1\n";

int main(int argc, char **argv)
{
    lua_State *lua = luaL_newstate();
    if (!lua)
        return 1;
    luaL_openlibs(lua);
    luaL_requiref(lua, "reload", luaopen_reload, 0);
    Reload_ExposeTable(lua, "game", &game_table, nullptr);

    bool failed = argc > 1 ? luaL_dofile(lua, argv[1]) : luaL_dostring(lua, script);
    if (failed)
        fprintf(stderr, "%s\n", lua_tostring(lua, -1));
    else
        printf("%s leads, at speed %d.\n", leader, speed);
    lua_close(lua);
    return failed;
}

# An example is one file, NN_topic.c, listed here as `EXAMPLES += docs/examples/NN_topic`.
# `make check` runs each without arguments in a scratch folder that holds sample.rpg. It must exit
# with 0 and, if there is a file NN_topic.out, print exactly that. Console blocks in the manual can
# run examples by name.
EXAMPLES =
EXAMPLES += docs/examples/01_list_heroes
EXAMPLES += docs/examples/03_paths docs/examples/04_merge
EXAMPLES += docs/examples/02_load_lazily
EXAMPLES += docs/examples/03_list_lumps
EXAMPLES += docs/examples/04_edit_and_save
EXAMPLES += docs/examples/07_bind_heroes
EXTRA_DIST += docs/examples/heroes.h docs/examples/rename_hero.lua
if HAVE_LUA
# It has no number because not every build has it. tests/lua/interpreter.sh runs it.
check_PROGRAMS += docs/examples/lua_host
docs_examples_lua_host_CPPFLAGS = $(AM_CPPFLAGS) $(LUA_CFLAGS)
docs_examples_lua_host_LDADD = libreload-lua.la libreload.la $(LUA_LIBS)
endif
EXAMPLES += docs/examples/09_game_loop docs/examples/10_levels
EXAMPLES += docs/examples/05_text
check_PROGRAMS += $(EXAMPLES)

# This one needs a real game, so tests/tools/reloadtool/sprite_test.c runs it.
check_PROGRAMS += docs/examples/write_sprite

EXTRA_DIST += $(srcdir)/docs/examples/*.out

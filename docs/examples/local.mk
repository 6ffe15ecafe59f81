# An example is one file, NN_topic.c, listed below.
# `make check` runs each without arguments in a scratch folder that holds sample.rpg. It must exit
# with 0 and, if there is a file NN_topic.out, print exactly that. Console blocks in the manual can
# run examples by name.
EXAMPLES = \
	docs/examples/01_list_heroes \
	docs/examples/02_load_lazily \
	docs/examples/03_list_lumps \
	docs/examples/04_edit_and_save \
	docs/examples/05_paths \
	docs/examples/06_merge \
	docs/examples/07_text \
	docs/examples/08_bind_heroes \
	docs/examples/09_game_loop \
	docs/examples/10_levels
check_PROGRAMS += $(EXAMPLES)
EXTRA_DIST += $(srcdir)/docs/examples/*.out docs/examples/heroes.h docs/examples/rename_hero.lua

if HAVE_LUA
# It has no number because not every build has it. tests/lua/interpreter.sh runs it.
check_PROGRAMS += docs/examples/lua_host
docs_examples_lua_host_CPPFLAGS = $(AM_CPPFLAGS) $(LUA_CFLAGS)
docs_examples_lua_host_LDADD = libreload-lua.la libreload.la $(LUA_LIBS)
endif

# This one needs a real game, so tests/tools/reloadtool/sprite_test.c runs it.
check_PROGRAMS += docs/examples/write_sprite

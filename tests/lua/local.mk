if HAVE_LUA
TESTS += tests/lua/interpreter.sh
if HAVE_CRITERION
check_PROGRAMS += tests/lua/suite
TESTS += tests/lua/suite
tests_lua_suite_SOURCES = tests/lua/host.c tests/bind/tables.c tests/bind/tables.h
tests_lua_suite_CPPFLAGS = $(SUITE_CPPFLAGS) $(LUA_CFLAGS)
tests_lua_suite_LDADD = lib/lua/libglue.la $(SUITE_LIBS) $(LUA_LIBS)
endif
endif
EXTRA_DIST += tests/lua/interpreter.sh tests/lua/module.lua

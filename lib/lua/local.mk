# Neither library is linked with Lua: each uses the copy in the program that loads it, as a second
# copy would corrupt the first one's state. Windows cannot leave symbols open like that.
if HAVE_LUA
reloadinclude_HEADERS += include/reload/lua.h
pkgconfig_DATA += reload-lua.pc

noinst_LTLIBRARIES += lib/lua/libglue.la
lib_lua_libglue_la_SOURCES = lib/lua/host.c lib/lua/module.c lib/lua/node.c lib/lua/node.h \
	lib/lua/search.c lib/lua/value.c lib/lua/value.h
lib_lua_libglue_la_CPPFLAGS = $(AM_CPPFLAGS) -DRELOAD_INLINE $(LUA_CFLAGS)
lib_lua_libglue_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden

lua_glue = lib/lua/libglue.la libreload.la
lua_ldflags =
if WINDOWS
lua_glue += $(LUA_LIBS)
lua_ldflags += -no-undefined
endif

# For hosts.
lib_LTLIBRARIES += libreload-lua.la
libreload_lua_la_SOURCES =
libreload_lua_la_LIBADD = $(lua_glue)
libreload_lua_la_LDFLAGS = $(lua_ldflags) -version-info 1:0:0

if SHARED
# For `require "reload"`.
luamoduledir = $(libdir)/lua/5.4
luamodule_LTLIBRARIES = lib/lua/reload.la
lib_lua_reload_la_SOURCES =
lib_lua_reload_la_LIBADD = $(lua_glue)
lib_lua_reload_la_LDFLAGS = $(lua_ldflags) -module -avoid-version -shared
endif
endif

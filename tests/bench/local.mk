# The benchmark, which only `make bench` builds. BENCH_FLAGS=--help shows what it takes.

# One file for each feature. The tables come in this order.
bench_features = tests/bench/core.c tests/bench/lookup.c tests/bench/edit.c tests/bench/archive.c
bench_features += tests/bench/registry.c
bench_features += tests/bench/text.c
bench_features += tests/bench/query.c tests/bench/libraries/pugixml_query.cpp
if HAVE_ZLIB
bench_features += tests/bench/gzip.c
endif
bench_features += tests/bench/reloadtool.c
bench_features += tests/bench/bind.c
if HAVE_LUA
bench_features += tests/bench/lua.c
bench_lua_libs = libreload-lua.la $(LUA_LIBS)
endif

EXTRA_PROGRAMS += tests/bench/bench
CLEANFILES += tests/bench/bench$(EXEEXT) tests/bench/cache/*
tests_bench_bench_SOURCES = $(bench_features) \
	tests/bench/bench.h tests/bench/edit.h tests/bench/floors.c tests/bench/floors.h \
	tests/bench/harness/catalog.c tests/bench/harness/chart.c tests/bench/harness/harness.h \
	tests/bench/harness/inputs.c tests/bench/harness/main.c tests/bench/harness/measure.c \
	tests/bench/harness/shapes.c tests/bench/harness/support.c tests/bench/harness/table.c \
	tests/bench/libraries/library.h tests/bench/libraries/sum.h \
	tests/bench/libraries/libreload.c tests/bench/libraries/libreload_called.c \
	tests/bench/libraries/bson.c tests/bench/libraries/flexbuffers.cpp \
	tests/bench/libraries/msgpack.c tests/bench/libraries/simdjson.cpp \
	tests/bench/libraries/pugixml.cpp tests/bench/libraries/pugixml_edit.cpp
tests_bench_bench_CPPFLAGS = $(AM_CPPFLAGS) $(PEERS_CFLAGS) $(ZLIB_CFLAGS) $(EXPAT_CFLAGS) \
	$(LUA_CFLAGS) -DNDEBUG -DBENCH_TOOLS='"$(abs_builddir)"' \
	-DBENCH_CACHE='"$(abs_builddir)/tests/bench/cache"' \
	-DBENCH_TEST_DATA='"$(abs_srcdir)/../shared"'
# simdjson's On-Demand parser is chosen for the processor at compile time.
BENCH_ARCH = -march=native
tests_bench_bench_CXXFLAGS = -std=c++23 -Wall $(WERROR) $(BENCH_ARCH)
tests_bench_bench_LDFLAGS = -no-install
tests_bench_bench_LDADD = $(bench_lua_libs) libreload.la $(PEERS_LIBS) $(ZLIB_LIBS) $(EXPAT_LIBS) -lm

.PHONY: bench
if HAVE_PEERS
bench: tests/bench/bench$(EXEEXT) $(bin_PROGRAMS)
	@tests/bench/bench$(EXEEXT) $(BENCH_FLAGS)
else
bench:
	@echo 'The benchmark needs msgpack-c, libbson, FlatBuffers, simdjson and pugixml.' >&2; exit 1
endif

if HAVE_EXPAT
bench_features += tests/bench/convert.c
tests_bench_bench_CPPFLAGS += -I$(srcdir)/tools
tests_bench_bench_LDADD += tools/convert/libxmlreader.la tools/convert/libconvert.la $(TOOL_LIBS)
endif

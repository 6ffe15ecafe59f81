ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -I$(srcdir)/include -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64
AM_CFLAGS = -std=c23 -Wall -Wextra -Wconversion $(PLATFORM_CFLAGS) $(WERROR)
LDADD = libreload.la

# Each folder's local.mk adds to these.
bin_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
noinst_LTLIBRARIES =
check_LTLIBRARIES =
check_DATA =
dist_man_MANS =
TESTS =
EXTRA_DIST = LICENSE $(srcdir)/*.md
CLEANFILES =
reloadincludedir = $(includedir)/reload
reloadinclude_HEADERS =

# The LDFLAGS of the tools, which start faster with the library inside them.
LINK_AS_TOOL = -static

# Tests find the tools on PATH, and the rest through these variables.
AM_TESTS_ENVIRONMENT = \
	export PATH="$(abs_builddir):$(abs_builddir)/tools:$$PATH" \
	RELOAD_SOURCE_DIR="$(abs_srcdir)" RELOAD_BUILD_DIR="$(abs_builddir)" FUZZERS="$(FUZZERS)" \
	RELOAD_TEST_DATA="$${RELOAD_TEST_DATA-$(abs_srcdir)/../shared}";
TEST_EXTENSIONS = .sh

include lib/local.mk
include lib/base/local.mk
include lib/source/local.mk
include lib/format/local.mk
include lib/tree/local.mk
include lib/query/local.mk
include lib/text/local.mk
include lib/bind/local.mk
include lib/exit/local.mk
include lib/registry/local.mk
include lib/lua/local.mk

include tools/local.mk
include tools/reload2txt/local.mk
include tools/txt2reload/local.mk
include tools/convert/local.mk
include tools/reloadtool/local.mk

include tests/support/local.mk
include tests/model/local.mk
include tests/base/local.mk
include tests/source/local.mk
include tests/format/local.mk
include tests/tree/local.mk
include tests/query/local.mk
include tests/text/local.mk
include tests/bind/local.mk
include tests/exit/local.mk
include tests/registry/local.mk
include tests/lua/local.mk
include tests/threads/local.mk
include tests/tools/local.mk
include tests/tools/reloadtool/local.mk
include tests/docs/local.mk
include tests/packaging/local.mk
include tests/platforms/local.mk

include docs/local.mk
include docs/examples/sample-game/local.mk
include docs/examples/local.mk
include fuzz/local.mk
include tests/bench/local.mk

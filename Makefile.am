ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -I$(srcdir)/include -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64
AM_CFLAGS = -std=c11 -Wall -Wextra -Wconversion

# Each folder's local.mk adds to these.
bin_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
noinst_LTLIBRARIES = libinternal.la
check_LTLIBRARIES =
dist_man_MANS =
TESTS =
EXTRA_DIST =
CLEANFILES =
reloadincludedir = $(includedir)/reload
reloadinclude_HEADERS =

# The whole library with its internal symbols in reach, for the tests of single layers.
libinternal_la_SOURCES =
libinternal_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/lib -DRELOAD_BUILDING $(ZLIB_CFLAGS)
libinternal_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden
libinternal_la_LIBADD = $(ZLIB_LIBS)

lib_LTLIBRARIES = libreload.la
libreload_la_SOURCES =
libreload_la_LIBADD = libinternal.la
libreload_la_LDFLAGS = -no-undefined -version-info 1:0:0

include lib/base/local.mk
include lib/source/local.mk
include lib/format/local.mk
include lib/tree/local.mk
include lib/text/local.mk
include lib/exit/local.mk
include tools/local.mk

# The whole library with its internal symbols in reach, for the tests of single layers.
noinst_LTLIBRARIES += libinternal.la
libinternal_la_SOURCES =
libinternal_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/lib -DRELOAD_BUILDING -DRELOAD_INLINE \
	$(ZLIB_CFLAGS)
libinternal_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden $(LIBRARY_CFLAGS)
libinternal_la_LIBADD = $(ZLIB_LIBS)
if SHARED
# Both libraries are made from the position-independent objects, so the others are not compiled.
libinternal_la_LIBTOOLFLAGS = --tag=disable-static
endif

lib_LTLIBRARIES = libreload.la
libreload_la_SOURCES =
libreload_la_LIBADD = libinternal.la
libreload_la_LDFLAGS = -no-undefined -version-info 1:0:0 $(LIBRARY_LDFLAGS)
EXTRA_libreload_la_DEPENDENCIES = lib/reload.map
EXTRA_DIST += lib/reload.map

pkgconfig_DATA = reload.pc

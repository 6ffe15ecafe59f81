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

if SEALED_ARCHIVE
# Hidden symbols still take part in a static link, where they could clash with a program's own. So
# the installed archive holds one prelinked object in which only the API is global. The symbols
# with dots in their names are the compiler's, which the linker must be able to merge.
noinst_DATA = sealed/libreload.a
CLEANFILES += sealed/libreload.a sealed/reload.o
sealed/libreload.a: libinternal.la
	$(AM_V_GEN)$(MKDIR_P) sealed && rm -f $@
	$(AM_V_at)$(CC) -r -nostdlib -o sealed/reload.o \
		-Wl,--whole-archive .libs/libinternal.a -Wl,--no-whole-archive
	$(AM_V_at)$(OBJCOPY) --wildcard -G 'Reload_*' -G '_Reload_*' -G '*.*' \
		-R .drectve -R .llvm_addrsig sealed/reload.o
	$(AM_V_at)$(AR) crs $@ sealed/reload.o

install-exec-hook:
	$(INSTALL_DATA) sealed/libreload.a "$(DESTDIR)$(libdir)/libreload.a"
endif

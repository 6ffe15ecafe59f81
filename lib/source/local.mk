reloadinclude_HEADERS += \
	include/reload/archive.h \
	include/reload/io.h

libinternal_la_SOURCES += \
	lib/source/archive.c lib/source/archive.h \
	lib/source/archive_open.c \
	lib/source/gzip.h \
	lib/source/identify.c lib/source/identify.h \
	lib/source/input.c lib/source/input.h \
	lib/source/location.c lib/source/location.h \
	lib/source/lumps.c lib/source/lumps.h \
	lib/source/options.h \
	lib/source/output.c lib/source/output.h \
	lib/source/replace.c lib/source/replace.h \
	lib/source/store.c lib/source/store.h \
	lib/source/store_archive.c \
	lib/source/window.c lib/source/window.h

if HAVE_ZLIB
libinternal_la_SOURCES += lib/source/gzip.c
else
libinternal_la_SOURCES += lib/source/gzip_absent.c
endif

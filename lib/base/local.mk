reloadinclude_HEADERS += \
	include/reload/base.h \
	include/reload/layout.h \
	include/reload/reload.h

libinternal_la_SOURCES += \
	lib/base/buffer.c lib/base/buffer.h \
	lib/base/bytes.h \
	lib/base/charset.c lib/base/charset.h \
	lib/base/compiler.h \
	lib/base/error.c lib/base/error.h \
	lib/base/hash.c lib/base/hash.h \
	lib/base/memory.c lib/base/memory.h \
	lib/base/number.c lib/base/number.h \
	lib/base/os.h \
	lib/base/pool.c lib/base/pool.h \
	lib/base/quote.c lib/base/quote.h \
	lib/base/slots.c lib/base/slots.h \
	lib/base/version.c

if WINDOWS
libinternal_la_SOURCES += lib/base/os_windows.c
else
libinternal_la_SOURCES += lib/base/os_posix.c
endif

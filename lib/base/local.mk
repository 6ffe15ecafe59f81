reloadinclude_HEADERS += include/reload/reload.h include/reload/base.h include/reload/layout.h
libinternal_la_SOURCES += lib/base/compiler.h

reloadinclude_HEADERS += include/reload/bind.h
libinternal_la_SOURCES += lib/bind/changes.c lib/bind/changes.h lib/bind/field.c lib/bind/field.h \
	lib/bind/fill.c lib/bind/match.c lib/bind/match.h lib/bind/node.c lib/bind/node.h \
	lib/bind/store.c lib/bind/variable.c

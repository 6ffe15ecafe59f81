reloadinclude_HEADERS += include/reload/bind.h
libinternal_la_SOURCES += lib/bind/field.c lib/bind/field.h lib/bind/fill.c lib/bind/node.c \
	lib/bind/node.h lib/bind/store.c lib/bind/variable.c

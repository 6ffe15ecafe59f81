reloadinclude_HEADERS += \
	include/reload/document.h \
	include/reload/edit.h \
	include/reload/inline.h \
	include/reload/node.h \
	include/reload/save.h \
	include/reload/value.h \
	include/reload/visit.h

libinternal_la_SOURCES += \
	lib/tree/accessors.c \
	lib/tree/bookmark.c lib/tree/bookmark.h \
	lib/tree/child_index.c lib/tree/child_index.h \
	lib/tree/children.c lib/tree/children.h \
	lib/tree/document.c lib/tree/document.h \
	lib/tree/edit.h \
	lib/tree/edit_create.c \
	lib/tree/edit_place.c \
	lib/tree/edit_value.c \
	lib/tree/encode.c lib/tree/encode.h \
	lib/tree/links.c lib/tree/links.h \
	lib/tree/load.c lib/tree/load.h \
	lib/tree/load_all.c lib/tree/load_all.h \
	lib/tree/navigate.c \
	lib/tree/notes.c lib/tree/notes.h \
	lib/tree/open.c \
	lib/tree/origin.c lib/tree/origin.h \
	lib/tree/path.c lib/tree/path.h \
	lib/tree/records.c lib/tree/records.h \
	lib/tree/save.c lib/tree/save.h \
	lib/tree/save_lumps.c \
	lib/tree/stored.h \
	lib/tree/value.c lib/tree/value.h \
	lib/tree/visit.c

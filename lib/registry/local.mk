reloadinclude_HEADERS += \
	include/reload/registry.h include/reload/resource.h include/reload/resource_inline.h
libinternal_la_SOURCES += \
	lib/registry/accessor.c \
	lib/registry/document_type.c lib/registry/document_type.h \
	lib/registry/graph.c lib/registry/graph.h \
	lib/registry/lifetime.c lib/registry/lifetime.h \
	lib/registry/list.h \
	lib/registry/loading.c lib/registry/loading.h \
	lib/registry/manifest.c lib/registry/manifest.h \
	lib/registry/mount.c lib/registry/mount.h \
	lib/registry/naming.c lib/registry/naming.h \
	lib/registry/poll.c \
	lib/registry/reading.c lib/registry/reading.h \
	lib/registry/records.h \
	lib/registry/registry.c \
	lib/registry/resource.c \
	lib/registry/sharing.c \
	lib/registry/table.c lib/registry/table.h \
	lib/registry/watch.c lib/registry/watch.h

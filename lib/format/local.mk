libinternal_la_SOURCES += \
	lib/format/header.c lib/format/header.h \
	lib/format/names.c lib/format/names.h \
	lib/format/node.c lib/format/node.h \
	lib/format/scan.c lib/format/scan.h \
	lib/format/vli.c lib/format/vli.h

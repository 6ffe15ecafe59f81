reloadinclude_HEADERS += include/reload/compare.h include/reload/convention.h \
	include/reload/diff.h include/reload/merge.h include/reload/path.h
libinternal_la_SOURCES += \
	lib/query/access.c lib/query/access.h lib/query/array.h lib/query/compare.c \
	lib/query/convention.c lib/query/create.c lib/query/diff.c lib/query/diff.h lib/query/find.c \
	lib/query/match.c lib/query/match.h lib/query/match_identity.c lib/query/match_order.c \
	lib/query/match_similar.c lib/query/merge.c lib/query/merge_doubt.c lib/query/merge_doubt.h \
	lib/query/merge_plan.c \
	lib/query/merge_plan.h lib/query/outline.c lib/query/outline.h lib/query/path.h \
	lib/query/path_parse.c lib/query/path_scan.c lib/query/path_scan.h lib/query/select.c \
	lib/query/tally.h

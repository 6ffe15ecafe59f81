reloadinclude_HEADERS += include/reload/compare.h include/reload/convention.h \
	include/reload/diff.h include/reload/merge.h include/reload/path.h

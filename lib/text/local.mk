reloadinclude_HEADERS += include/reload/text.h

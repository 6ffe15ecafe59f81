reloadinclude_HEADERS += include/reload/encoding.h include/reload/text.h

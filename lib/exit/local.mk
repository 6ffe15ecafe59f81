reloadinclude_HEADERS += include/reload/exit.h
libinternal_la_SOURCES += lib/exit/exit.c lib/exit/signals.c lib/exit/signals.h
if WINDOWS
libinternal_la_SOURCES += lib/exit/signals_windows.c
else
libinternal_la_SOURCES += lib/exit/signals_posix.c
endif

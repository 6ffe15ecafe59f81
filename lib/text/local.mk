reloadinclude_HEADERS += include/reload/encoding.h include/reload/text.h
libinternal_la_SOURCES += \
	lib/text/apply.c \
	lib/text/assembler.c \
	lib/text/assembler.h \
	lib/text/base64.c \
	lib/text/base64_wide.c \
	lib/text/base64_wide.h \
	lib/text/encoding.c \
	lib/text/floats.h \
	lib/text/grammar.c \
	lib/text/grammar.h \
	lib/text/known_names.c \
	lib/text/known_names.h \
	lib/text/meaning.c \
	lib/text/meaning.h \
	lib/text/parse.c \
	lib/text/plain_line.h \
	lib/text/print.c \
	lib/text/quoted.c \
	lib/text/scanner.c \
	lib/text/scanner.h \
	lib/text/spell.c \
	lib/text/spell.h \
	lib/text/token.c \
	lib/text/token.h

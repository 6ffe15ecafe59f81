if HAVE_CRITERION
check_PROGRAMS += tests/text/suite
TESTS += tests/text/suite
tests_text_suite_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_text_suite_LDADD = $(SUITE_LIBS)
tests_text_suite_SOURCES = \
	tests/text/apply_test.c \
	tests/text/encoding_test.c \
	tests/text/fixture.c \
	tests/text/fixture.h \
	tests/text/limits_test.c \
	tests/text/meaning_test.c \
	tests/text/print_test.c \
	tests/text/round_trip_test.c \
	tests/text/syntax_test.c
endif

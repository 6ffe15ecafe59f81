if HAVE_CRITERION
check_PROGRAMS += tests/format/suite
TESTS += tests/format/suite
tests_format_suite_SOURCES = \
	tests/format/damage_test.c \
	tests/format/mutation_test.c \
	tests/format/reading_test.c \
	tests/format/writing_test.c
tests_format_suite_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_format_suite_LDADD = $(SUITE_LIBS)
endif

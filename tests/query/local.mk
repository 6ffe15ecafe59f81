if HAVE_CRITERION
check_PROGRAMS += tests/query/suite
TESTS += tests/query/suite
tests_query_suite_SOURCES = \
	tests/query/compare.c tests/query/convention.c tests/query/create.c tests/query/diff.c \
	tests/query/faults.c tests/query/helpers.c tests/query/helpers.h tests/query/merge.c \
	tests/query/merge_slices.c tests/query/path_syntax.c tests/query/properties.c tests/query/scale.c \
	tests/query/select.c
tests_query_suite_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_query_suite_LDADD = $(SUITE_LIBS)
endif

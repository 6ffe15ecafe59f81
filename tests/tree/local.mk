if HAVE_CRITERION
check_PROGRAMS += tests/tree/suite
TESTS += tests/tree/suite
tests_tree_suite_SOURCES = \
	tests/tree/corpus_test.c \
	tests/tree/edit_test.c \
	tests/tree/failures_test.c \
	tests/tree/handles_test.c \
	tests/tree/injection_test.c \
	tests/tree/lazy_test.c \
	tests/tree/limits_test.c \
	tests/tree/model_test.c \
	tests/tree/navigation_test.c \
	tests/tree/positions_test.c \
	tests/tree/scale_test.c \
	tests/tree/values_test.c \
	tests/tree/visit_test.c
tests_tree_suite_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_tree_suite_LDADD = tests/model/libmodel.la $(SUITE_LIBS)
endif

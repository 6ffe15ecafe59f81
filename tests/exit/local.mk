if HAVE_CRITERION
check_PROGRAMS += tests/exit/suite
TESTS += tests/exit/suite
endif
tests_exit_suite_SOURCES = tests/exit/exit_test.c tests/exit/signals_test.c
tests_exit_suite_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_exit_suite_LDADD = $(SUITE_LIBS)

if HAVE_CRITERION
check_PROGRAMS += tests/bind/suite
TESTS += tests/bind/suite
tests_bind_suite_SOURCES = tests/bind/faults.c tests/bind/fill.c tests/bind/heroes.c \
	tests/bind/store.c tests/bind/tables.c tests/bind/tables.h tests/bind/variable.c
tests_bind_suite_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_bind_suite_LDADD = $(SUITE_LIBS)
endif

TESTS += tests/bind/mismatches.sh
EXTRA_DIST += tests/bind/mismatches.sh
AM_TESTS_ENVIRONMENT += export RELOAD_CC='$(CC)';

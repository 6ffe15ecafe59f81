# One program tests every tool. A tool's fragment, included after this file, adds to tool_tests.
tool_tests =

if HAVE_CRITERION
check_PROGRAMS += tests/tools/suite
TESTS += tests/tools/suite
tests_tools_suite_SOURCES = tests/support/run.c tests/support/run.h $(tool_tests)
tests_tools_suite_CPPFLAGS = $(SUITE_CPPFLAGS) -I$(srcdir)/tools -DBUILD_ROOT='"$(abs_builddir)"'
tests_tools_suite_LDADD = $(SUITE_LIBS)
endif

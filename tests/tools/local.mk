# One program tests every tool.
tool_tests = \
	tests/tools/common_test.c \
	tests/tools/convert_support.h \
	tests/tools/reload2json_test.c \
	tests/tools/reload2txt_test.c \
	tests/tools/reload2xml_test.c \
	tests/tools/txt2reload_test.c
if HAVE_EXPAT
tool_tests += tests/tools/xml2reload_test.c tests/tools/xml_round_trip_test.c
endif

if HAVE_CRITERION
check_PROGRAMS += tests/tools/suite
TESTS += tests/tools/suite
tests_tools_suite_SOURCES = tests/support/run.c tests/support/run.h $(tool_tests)
tests_tools_suite_CPPFLAGS = $(SUITE_CPPFLAGS) -I$(srcdir)/tools -DBUILD_ROOT='"$(abs_builddir)"'
tests_tools_suite_LDADD = $(SUITE_LIBS)
endif

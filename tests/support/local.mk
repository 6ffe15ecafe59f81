# Fixtures for every suite. Nothing in this library needs Criterion.
check_LTLIBRARIES += tests/support/libsupport.la
tests_support_libsupport_la_SOURCES = \
	tests/support/agreement.c tests/support/agreement.h \
	tests/support/builder.c tests/support/builder.h \
	tests/support/bytes.c tests/support/bytes.h \
	tests/support/calls.c tests/support/calls.h \
	tests/support/comma.c tests/support/comma.h \
	tests/support/data.c tests/support/data.h \
	tests/support/decoder.c \
	tests/support/documents.c tests/support/documents.h \
	tests/support/faults.c tests/support/faults.h \
	tests/support/files.c tests/support/files.h \
	tests/support/modes.c tests/support/modes.h \
	tests/support/random.h tests/support/require.h \
	tests/support/sha256.c tests/support/sha256.h \
	tests/support/sketch.c tests/support/sketch.h \
	tests/support/suite.h tests/support/support.h \
	tests/support/tally.c tests/support/tally.h
tests_support_libsupport_la_CPPFLAGS = $(SUPPORT_CPPFLAGS) -DSOURCE_ROOT='"$(abs_top_srcdir)"'

# For a plain program, and for a Criterion suite.
SUPPORT_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/lib -I$(srcdir)/tests
SUPPORT_LIBS = tests/support/libsupport.la libinternal.la
SUITE_CPPFLAGS = $(SUPPORT_CPPFLAGS) $(CRITERION_CFLAGS)
SUITE_LIBS = $(SUPPORT_LIBS) $(CRITERION_LIBS)

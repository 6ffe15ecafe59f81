if HAVE_CRITERION
check_PROGRAMS += tests/source/suite
TESTS += tests/source/suite
tests_source_suite_SOURCES = \
	tests/source/archive_test.c \
	tests/source/changes_test.c \
	tests/source/gzip_test.c \
	tests/source/huge_test.c \
	tests/source/lumps_test.c \
	tests/source/open_test.c \
	tests/source/processes_test.c \
	tests/source/save_test.c \
	tests/source/system_calls.c \
	tests/source/system_calls.h \
	tests/source/system_faults_test.c
tests_source_suite_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_source_suite_LDADD = $(SUITE_LIBS)
# These calls go through system_calls.c, which can make them fail.
tests_source_suite_LDFLAGS = \
	-Wl,--wrap=open64,--wrap=stat64,--wrap=fstat64,--wrap=readdir64,--wrap=pread64 \
	-Wl,--wrap=opendir,--wrap=access,--wrap=flock,--wrap=fchown,--wrap=fchmod,--wrap=fsync \
	-Wl,--wrap=rename,--wrap=getcwd,--wrap=write,--wrap=close
endif

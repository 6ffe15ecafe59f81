# Between them, these two use both libraries as they are installed.
check_PROGRAMS += tests/platforms/files tests/platforms/survey
tests_platforms_files_CPPFLAGS = $(SUPPORT_CPPFLAGS)
tests_platforms_survey_SOURCES = tests/platforms/survey.c tests/support/bytes.c \
	tests/support/sha256.c
tests_platforms_survey_CPPFLAGS = $(SUPPORT_CPPFLAGS) -DRELOAD_INLINE
if SEALED_ARCHIVE
tests_platforms_survey_LDADD = sealed/libreload.a $(ZLIB_LIBS)
else
tests_platforms_survey_LDADD = libreload.la
endif

.PHONY: conformance-programs
conformance-programs: all tests/platforms/files$(EXEEXT) tests/platforms/survey$(EXEEXT)

TESTS += tests/platforms/conformance.sh
EXTRA_DIST += tests/platforms/conformance.sh

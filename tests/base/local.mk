if HAVE_CRITERION
check_PROGRAMS += tests/base/suite
TESTS += tests/base/suite
tests_base_suite_SOURCES = \
	tests/base/buffer_test.c \
	tests/base/charset_test.c \
	tests/base/error_test.c \
	tests/base/hash_test.c \
	tests/base/memory_test.c \
	tests/base/number_test.c \
	tests/base/os_test.c \
	tests/base/quote_test.c \
	tests/base/slots_test.c
tests_base_suite_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_base_suite_LDADD = $(SUITE_LIBS)
endif

FUZZERS += fuzz/archive
fuzz_archive_CPPFLAGS = $(SUPPORT_CPPFLAGS)
fuzz_archive_LDADD = tests/support/libsupport.la $(FUZZ_LIBS)

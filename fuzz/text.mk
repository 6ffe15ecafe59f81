FUZZERS += fuzz/text
fuzz_text_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/lib
fuzz_text_LDADD = $(FUZZ_LIBS)

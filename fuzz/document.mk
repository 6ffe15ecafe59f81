FUZZERS += fuzz/document
fuzz_document_CPPFLAGS = $(SUPPORT_CPPFLAGS)
fuzz_document_LDADD = tests/support/libsupport.la $(FUZZ_LIBS)

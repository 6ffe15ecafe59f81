FUZZERS += fuzz/edit
fuzz_edit_CPPFLAGS = $(SUPPORT_CPPFLAGS)
fuzz_edit_LDADD = tests/model/libmodel.la tests/support/libsupport.la $(FUZZ_LIBS)

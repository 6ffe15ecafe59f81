FUZZERS += fuzz/registry
fuzz_registry_SOURCES = fuzz/registry.c $(registry_model)
fuzz_registry_CPPFLAGS = $(SUPPORT_CPPFLAGS)
fuzz_registry_LDADD = tests/support/libsupport.la $(FUZZ_LIBS)

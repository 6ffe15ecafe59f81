FUZZERS += fuzz/merge
fuzz_merge_SOURCES = fuzz/merge.c fuzz/tiny_tree.h
fuzz_merge_LDADD = $(FUZZ_LIBS)

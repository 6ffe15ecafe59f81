FUZZERS += fuzz/node_path
fuzz_node_path_SOURCES = fuzz/node_path.c fuzz/tiny_tree.h
fuzz_node_path_LDADD = $(FUZZ_LIBS)

FUZZERS += fuzz/table
fuzz_table_SOURCES = fuzz/table.c tools/reloadtool/buffer.c tools/reloadtool/cell_read.c \
	tools/reloadtool/cell_write.c tools/reloadtool/table.c
fuzz_table_CPPFLAGS = $(TOOL_CPPFLAGS)
fuzz_table_LDADD = tools/common/libcommon.la $(FUZZ_LIBS)

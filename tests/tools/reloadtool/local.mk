tool_tests += \
	tests/tools/reloadtool/archive_test.c \
	tests/tools/reloadtool/diff_test.c \
	tests/tools/reloadtool/edit_test.c \
	tests/tools/reloadtool/fixture.c \
	tests/tools/reloadtool/fixture.h \
	tests/tools/reloadtool/main_test.c \
	tests/tools/reloadtool/merge_test.c \
	tests/tools/reloadtool/read_test.c \
	tests/tools/reloadtool/sprite_test.c \
	tests/tools/reloadtool/table_test.c \
	tests/tools/reloadtool/watch_test.c

TESTS += tests/tools/reloadtool/git.sh
EXTRA_DIST += tests/tools/reloadtool/git.sh

bin_PROGRAMS += reloadtool
dist_man_MANS += tools/reloadtool/reloadtool.1
reloadtool_CPPFLAGS = $(TOOL_CPPFLAGS)
reloadtool_LDADD = $(TOOL_LDADD)
reloadtool_SOURCES = \
	tools/reloadtool/buffer.c \
	tools/reloadtool/buffer.h \
	tools/reloadtool/cell.h \
	tools/reloadtool/cell_read.c \
	tools/reloadtool/cell_write.c \
	tools/reloadtool/changes.c \
	tools/reloadtool/changes.h \
	tools/reloadtool/changes_game.c \
	tools/reloadtool/check.c \
	tools/reloadtool/commands.h \
	tools/reloadtool/diff.c \
	tools/reloadtool/edit.c \
	tools/reloadtool/edit.h \
	tools/reloadtool/extract.c \
	tools/reloadtool/files.h \
	tools/reloadtool/find.c \
	tools/reloadtool/get.c \
	tools/reloadtool/glob.c \
	tools/reloadtool/glob.h \
	tools/reloadtool/ls.c \
	tools/reloadtool/lumps.c \
	tools/reloadtool/lumps.h \
	tools/reloadtool/main.c \
	tools/reloadtool/merge.c \
	tools/reloadtool/merge.h \
	tools/reloadtool/merge_document.c \
	tools/reloadtool/merge_game.c \
	tools/reloadtool/pack.c \
	tools/reloadtool/rm.c \
	tools/reloadtool/scan.c \
	tools/reloadtool/scan.h \
	tools/reloadtool/select.c \
	tools/reloadtool/select.h \
	tools/reloadtool/set.c \
	tools/reloadtool/set_table.c \
	tools/reloadtool/set_table.h \
	tools/reloadtool/table.c \
	tools/reloadtool/table.h \
	tools/reloadtool/versions.c \
	tools/reloadtool/versions.h \
	tools/reloadtool/watch.c \
	tools/reloadtool/workspace.c \
	tools/reloadtool/workspace.h

if WINDOWS
reloadtool_SOURCES += tools/reloadtool/files_windows.c
else
reloadtool_SOURCES += tools/reloadtool/files_posix.c
endif

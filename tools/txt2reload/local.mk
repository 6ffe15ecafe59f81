bin_PROGRAMS += txt2reload
txt2reload_SOURCES = tools/txt2reload/main.c
txt2reload_CPPFLAGS = $(TOOL_CPPFLAGS)
txt2reload_LDADD = $(TOOL_LDADD)
dist_man_MANS += tools/txt2reload/txt2reload.1

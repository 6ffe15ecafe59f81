bin_PROGRAMS += reload2txt
reload2txt_SOURCES = tools/reload2txt/main.c
reload2txt_CPPFLAGS = $(TOOL_CPPFLAGS)
reload2txt_LDADD = $(TOOL_LDADD)
dist_man_MANS += tools/reload2txt/reload2txt.1

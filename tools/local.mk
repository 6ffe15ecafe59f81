# A tool's fragment sets NAME_CPPFLAGS = $(TOOL_CPPFLAGS) and NAME_LDADD = $(TOOL_LDADD). Nothing
# under lib/ is on that include path: tools stand on the public API alone.
TOOL_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tools
# Tools start faster with the library inside them. The benchmark uses the shared one.
TOOL_LDADD = tools/common/libcommon.la libinternal.la
TOOL_LIBS = tools/common/libcommon.la libreload.la

noinst_LTLIBRARIES += tools/common/libcommon.la
tools_common_libcommon_la_CPPFLAGS = $(TOOL_CPPFLAGS) $(ZLIB_CFLAGS)
tools_common_libcommon_la_LIBADD = $(ZLIB_LIBS) $(ICONV_LIBS)
tools_common_libcommon_la_SOURCES = \
	tools/common/blob.c tools/common/blob.h \
	tools/common/input.c tools/common/input.h \
	tools/common/interrupt.c tools/common/interrupt.h \
	tools/common/options.c tools/common/options.h \
	tools/common/output.c tools/common/output.h \
	tools/common/report.c tools/common/report.h \
	tools/common/saved_file.c tools/common/saved_file.h \
	tools/common/stream.c tools/common/stream.h \
	tools/common/tool.c tools/common/tool.h \
	tools/common/common.h tools/common/platform.h tools/common/transcode.h

if WINDOWS
tools_common_libcommon_la_SOURCES += tools/common/platform_windows.c tools/common/transcode_windows.c
else
tools_common_libcommon_la_SOURCES += tools/common/platform_posix.c tools/common/transcode_posix.c
endif

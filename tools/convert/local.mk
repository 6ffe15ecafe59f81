# The converters are libraries too, for the fuzzer and the benchmark.
noinst_LTLIBRARIES += tools/convert/libconvert.la
tools_convert_libconvert_la_CPPFLAGS = $(TOOL_CPPFLAGS) -DRELOAD_INLINE $(EXPAT_CFLAGS)
tools_convert_libconvert_la_SOURCES = \
	tools/convert/json.h tools/convert/json_writer.c \
	tools/convert/sink.c tools/convert/sink.h \
	tools/convert/xml.h tools/convert/xml_writer.c \
	tools/convert/xml_dialect.c tools/convert/xml_dialect.h

bin_PROGRAMS += reload2xml reload2json
dist_man_MANS += tools/convert/reload2xml.1 tools/convert/reload2json.1

reload2xml_SOURCES = tools/convert/reload2xml.c
reload2xml_CPPFLAGS = $(TOOL_CPPFLAGS)
reload2xml_LDADD = tools/convert/libconvert.la $(TOOL_LDADD)

reload2json_SOURCES = tools/convert/reload2json.c
reload2json_CPPFLAGS = $(TOOL_CPPFLAGS)
reload2json_LDADD = tools/convert/libconvert.la $(TOOL_LDADD)

if HAVE_EXPAT
noinst_LTLIBRARIES += tools/convert/libxmlreader.la
tools_convert_libxmlreader_la_CPPFLAGS = $(tools_convert_libconvert_la_CPPFLAGS)
tools_convert_libxmlreader_la_LIBADD = $(EXPAT_LIBS)
tools_convert_libxmlreader_la_SOURCES = \
	tools/convert/xml_builder.c tools/convert/xml_builder.h \
	tools/convert/xml_namespaces.c tools/convert/xml_namespaces.h \
	tools/convert/xml_reader.c

bin_PROGRAMS += xml2reload
dist_man_MANS += tools/convert/xml2reload.1

xml2reload_SOURCES = tools/convert/xml2reload.c
xml2reload_CPPFLAGS = $(TOOL_CPPFLAGS)
xml2reload_LDADD = tools/convert/libxmlreader.la tools/convert/libconvert.la $(TOOL_LDADD)
endif

if HAVE_EXPAT
FUZZERS += fuzz/xml
fuzz_xml_CPPFLAGS = $(SUPPORT_CPPFLAGS) -I$(srcdir)/tools
fuzz_xml_LDADD = tools/convert/libxmlreader.la tools/convert/libconvert.la \
	tools/common/libcommon.la tests/support/libsupport.la $(FUZZ_LIBS)
endif

# The model of editing, which tests/tree and fuzz/edit share.
check_LTLIBRARIES += tests/model/libmodel.la
tests_model_libmodel_la_SOURCES = \
	tests/model/edits.c \
	tests/model/model.c tests/model/model.h \
	tests/model/state.h \
	tests/model/twin.c tests/model/twin.h
tests_model_libmodel_la_CPPFLAGS = $(SUPPORT_CPPFLAGS) -DRELOAD_INLINE

# Shared with fuzz/registry.
registry_model = \
	tests/registry/model.c tests/registry/model.h tests/registry/model_steps.c \
	tests/registry/thing.c tests/registry/thing.h

if HAVE_CRITERION
check_PROGRAMS += tests/registry/suite
TESTS += tests/registry/suite
endif
tests_registry_suite_SOURCES = $(registry_model) \
	tests/registry/dependencies_test.c tests/registry/edits_test.c \
	tests/registry/faults_test.c tests/source/system_calls.c tests/source/system_calls.h \
	tests/registry/fixture.c tests/registry/fixture.h tests/registry/graph_test.c \
	tests/registry/lazy_test.c \
	tests/registry/levels_test.c tests/registry/model_test.c tests/registry/mount_test.c \
	tests/registry/poll_test.c tests/registry/sharing_test.c tests/registry/types_test.c
tests_registry_suite_CPPFLAGS = $(SUITE_CPPFLAGS)
tests_registry_suite_LDADD = $(SUITE_LIBS)
tests_registry_suite_LDFLAGS = $(tests_source_suite_LDFLAGS)

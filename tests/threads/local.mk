if !WINDOWS
check_PROGRAMS += tests/threads/threads
TESTS += tests/threads/threads
tests_threads_threads_SOURCES = tests/threads/threads.c
tests_threads_threads_CPPFLAGS = $(SUPPORT_CPPFLAGS)
tests_threads_threads_LDADD = $(SUPPORT_LIBS)
endif

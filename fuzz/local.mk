# A fuzz target NAME consists of:
#
#   fuzz/NAME.c         includes "target.h" and defines LLVMFuzzerTestOneInput
#   fuzz/seeds/NAME.sh  writes seed files into the current folder. It runs under `sh -e` with the
#                       tools on PATH, $SAMPLE_GAME naming sample.rpg and $SAMPLE_SOURCES the folder
#                       of its text-form sources. Findings worth replaying are added here
#   fuzz/NAME.dict      optional: a libFuzzer dictionary
#   fuzz/NAME.mk        included below:
#                           FUZZERS += fuzz/NAME
#                           fuzz_NAME_LDADD = $(FUZZ_LIBS)
#
# `./dev fuzz [SECONDS [NAME...]]` fuzzes. In an ordinary build a target is a program that runs the
# files named as its arguments, and `make check` gives it its seeds.
FUZZERS =
check_PROGRAMS += $(FUZZERS)
FUZZ_LIBS = $(FUZZ_DRIVER) libinternal.la

TESTS += fuzz/replay.sh
EXTRA_DIST += fuzz/replay.sh fuzz/seed.sh $(srcdir)/fuzz/seeds/*.sh $(srcdir)/fuzz/*.dict

.PHONY: fuzzers
fuzzers: all $(check_DATA) $(FUZZERS)

if FUZZING
FUZZ_DRIVER = $(LIBFUZZER)
else
FUZZ_DRIVER = fuzz/libreplay.la
check_LTLIBRARIES += fuzz/libreplay.la
fuzz_libreplay_la_SOURCES = fuzz/replay.c fuzz/target.h
endif

include fuzz/archive.mk
include fuzz/document.mk
include fuzz/edit.mk
include fuzz/registry.mk
include fuzz/xml.mk
include fuzz/table.mk
include fuzz/text.mk
include fuzz/node_path.mk
include fuzz/merge.mk

TESTS += tests/docs/examples.sh tests/docs/manual.sh
EXTRA_DIST += tests/docs/examples.sh tests/docs/manual.sh tests/script.sh

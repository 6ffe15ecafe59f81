TESTS += tests/packaging/exports.sh
EXTRA_DIST += tests/packaging/exports.sh tests/packaging/install.sh

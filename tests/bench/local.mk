EXTRA_DIST += tests/bench/bench.h

# One file for each feature.
bench_features =

/* libreload with a call into the shared library for every accessor. */
#include "sum.h"

const struct library libreload_called = {
    "no RELOAD_INLINE",
    BENCH_OURS,
    .sum_record = sum_lazy_record,
    .sum_file = sum_lazy_file,
};

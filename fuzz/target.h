/* What every fuzz target defines. It reports a wrong result with REQUIRE. */
#ifndef FUZZ_TARGET_H
#define FUZZ_TARGET_H

#include "../tests/support/require.h"

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif

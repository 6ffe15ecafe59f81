/* Mixes every operation of a registry, stale handles and changing files, against a model. */
#include "target.h"

#include "registry/model.h"

#include <fcntl.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static char folder[DATA_PATH_CAPACITY];
    if (!folder[0]) {
        /* Stay where the driver started: it reads inputs and writes findings by relative paths. */
        int home = open(".", O_RDONLY);
        scratch_enter();
        REQUIRE(getcwd(folder, sizeof folder) && atexit(scratch_leave) == 0);
        REQUIRE(fchdir(home) == 0 && close(home) == 0);
    }
    model_run(folder, bytes, size, &(struct test_heap){});
    return 0;
}

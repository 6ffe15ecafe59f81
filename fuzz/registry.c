/* Mixes every operation of a registry, stale handles and changing files, against a model. */
#include "target.h"

#include "registry/model.h"

#include <fcntl.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* The driver's own paths may be relative, so it gets its folder back each time. */
    int home = open(".", O_RDONLY);
    scratch_enter();
    model_run(bytes, size, &(struct test_heap){0});
    scratch_leave();
    REQUIRE(fchdir(home) == 0 && close(home) == 0);
    return 0;
}

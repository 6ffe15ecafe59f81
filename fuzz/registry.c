/* Mixes every operation of a registry, stale handles and changing files, against a model. */
#include "target.h"

#include "registry/model.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* The folder is left each time, because the driver's own paths are relative. */
    scratch_enter();
    model_run(bytes, size, &(struct test_heap){0});
    scratch_leave();
    return 0;
}

#include "registry/model.h"
#include "support/suite.h"

TestSuite(model, .init = scratch_enter, .fini = scratch_leave);

static void run_seed(uint64_t seed, size_t size, struct test_heap *heap)
{
    uint8_t script[1024];
    random_fill(&(struct random){seed}, script, size);
    model_run(".", script, size, heap);
}

Test(model, seeded_mixes_of_all_operations_agree_with_the_model)
{
    for (uint64_t seed = 1; seed <= 150; seed++)
        run_seed(seed, 1024, &(struct test_heap){});
    cr_assert_gt(things.reloads, 2000);
}

Test(model, each_allocation_that_fails_in_turn_changes_and_leaks_nothing)
{
    size_t failed = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        for (size_t at = 1;; at++, failed++) {
            struct test_heap heap = {.fault = {.at = at, .sticky = seed > 3}};
            run_seed(seed, 300, &heap);
            if (!heap.fault.failures)
                break;
        }
    }
    cr_assert_gt(failed, 400);
}

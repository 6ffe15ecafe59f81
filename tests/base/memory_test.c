#include "base/memory.h"
#include "support/suite.h"

Test(memory, accounts_for_every_byte_that_the_allocator_holds)
{
    struct test_heap heap = {};
    struct memory memory = {.allocator = test_allocator(&heap)};
    char *block = memory_allocate_zeroed(&memory, 100);
    char *copy = memory_copy_string(&memory, "four");
    cr_assert(block[0] == 0 && block[99] == 0);
    assert_text(copy, "four");
    block = memory_resize(&memory, block, 100, 40);
    cr_assert(memory.used == 45 && heap.size == 45);
    memory_free(&memory, block, 40);
    memory_free(&memory, nullptr, 7);
    memory_free_string(&memory, copy);
    memory_free_string(&memory, nullptr);
    cr_assert(memory.used == 0 && heap.blocks == 0);
}

Test(memory, gives_out_exactly_its_budget)
{
    struct memory memory = {.budget = 100};
    void *first = memory_allocate(&memory, 60);
    cr_assert_null(memory_allocate(&memory, 41));
    cr_assert_null(memory_allocate(&memory, SIZE_MAX - 10));
    first = memory_resize(&memory, first, 60, 100);
    cr_assert_not_null(first);
    cr_assert_null(memory_resize(&memory, first, 100, 101));

    ReloadError error;
    assert_status(memory_failure(&memory, &error), RELOAD_ERROR_LIMIT);
    assert_contains(error.message, "budget of 100 bytes");
    memory_free(&memory, first, 100);
    cr_assert_eq(memory.used, 0);
}

Test(memory, tells_an_empty_heap_from_a_spent_budget)
{
    struct test_heap heap = {.fault = {.at = 1, .sticky = true}};
    struct memory memory = {.allocator = test_allocator(&heap), .budget = 100};
    cr_assert_null(memory_allocate(&memory, 200));
    cr_assert_null(memory_allocate_zeroed(&memory, 10));
    cr_assert_null(memory_copy_string(&memory, "text"));
    assert_status(memory_failure(&memory, nullptr), RELOAD_ERROR_NO_MEMORY);
    cr_assert_eq(memory.used, 0);
}

Test(memory, grows_an_array_in_few_steps)
{
    struct test_heap heap = {};
    struct memory memory = {.allocator = test_allocator(&heap)};
    uint32_t *items = nullptr;
    size_t capacity = 0;
    for (uint32_t i = 0; i < 100000; i++) {
        items = memory_grow(&memory, items, &capacity, i + 1, sizeof *items);
        items[i] = i;
    }
    cr_assert(items[0] == 0 && items[54321] == 54321);
    cr_assert_lt(heap.fault.calls, 30);

    size_t before = capacity;
    cr_assert_null(memory_grow(&memory, items, &capacity, SIZE_MAX / 4 + 2, sizeof *items));
    cr_assert_eq(capacity, before);
    memory_free(&memory, items, capacity * sizeof *items);
    cr_assert_eq(heap.blocks, 0);
}

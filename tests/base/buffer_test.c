#include "base/buffer.h"
#include "support/suite.h"

Test(buffer, holds_what_was_appended_across_growth)
{
    struct memory memory = {};
    struct buffer buffer = {.memory = &memory};
    struct bytes expected = bytes_pattern(5050);
    for (size_t size = 0; size <= 100; size++)
        buffer_append(&buffer, expected.data + buffer.size, size);
    cr_assert(bytes_equal(expected, buffer_string(&buffer), buffer.size));
    cr_assert_eq(buffer.bytes[buffer.size], '\0');
    buffer_free(&buffer);
    cr_assert_eq(memory.used, 0);
    bytes_free(&expected);
}

Test(buffer, is_an_empty_string_when_new_or_freed)
{
    struct memory memory = {};
    struct buffer buffer = {.memory = &memory};
    assert_text(buffer_string(&buffer), "");
    buffer_append_string(&buffer, "ab");
    buffer_append_byte(&buffer, 'c');
    assert_text(buffer_string(&buffer), "abc");
    buffer_free(&buffer);
    assert_text(buffer_string(&buffer), "");
    buffer_free(&buffer);
}

Test(buffer, remembers_a_failure_although_later_appends_would_fit)
{
    struct test_heap heap = {.fault.at = 2};
    struct memory memory = {.allocator = test_allocator(&heap)};
    struct buffer buffer = {.memory = &memory};
    buffer_append_string(&buffer, "first");
    cr_assert_null(buffer_reserve(&buffer, 100000));
    buffer_append_string(&buffer, "second");
    cr_assert_null(buffer_reserve(&buffer, 100000));
    cr_assert_null(buffer_string(&buffer));
    buffer_free(&buffer);
    cr_assert_eq(heap.blocks, 0);
}

Test(buffer, refuses_a_size_that_would_wrap_round)
{
    struct memory memory = {};
    struct buffer buffer = {.memory = &memory};
    buffer_append_string(&buffer, "some");
    cr_assert_null(buffer_reserve(&buffer, SIZE_MAX - 2));
    buffer_free(&buffer);
}

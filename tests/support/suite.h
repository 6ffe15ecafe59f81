/* What a Criterion test includes: the framework, the library, the fixtures and a few assertions. */
#ifndef SUPPORT_SUITE_H
#define SUPPORT_SUITE_H

#include "support/support.h"

#include <criterion/criterion.h>
#include <sys/resource.h>

/* Declares a suite whose tests each run in a scratch folder, and may leave documents open. */
#define SCRATCH_SUITE(name)                                                                        \
    TestSuite(name, .init = scratch_enter, .fini = scratch_leave_and_shut_down)

/* Starts a test that needs RELOAD_TEST_DATA. */
static inline void skip_without_data()
{
    if (!data_is_present())
        cr_skip_test("no test data: set RELOAD_TEST_DATA");
}

/* Leaves the rest of a test one gibibyte of address space. */
static inline void cap_memory()
{
#ifdef __SANITIZE_ADDRESS__
    cr_skip_test("AddressSanitizer needs more address space than that for itself");
#endif
    cr_assert_eq(setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30}), 0);
}

/* These evaluate each argument once, and end the test if they fail. */
#define assert_status(call, expected) check_status(call, expected, #call, __FILE__, __LINE__)
#define assert_ok(call) check_status(call, RELOAD_OK, #call, __FILE__, __LINE__)
#define assert_text(text, expected) check_text(text, expected, true, __FILE__, __LINE__)
#define assert_contains(text, part) check_text(text, part, false, __FILE__, __LINE__)
#define assert_tree(node, sketch) assert_text(sketch_of(node), sketch)

static inline void check_status(ReloadStatus status, ReloadStatus expected, const char *call,
                                const char *file, int line)
{
    if (status != expected)
        cr_assert_fail("%s:%d: %s gave \"%s\", not \"%s\"", file, line, call,
                       Reload_StatusText(status), Reload_StatusText(expected));
}

static inline void check_text(const char *text, const char *expected, bool whole, const char *file,
                              int line)
{
    if (!text || (whole ? strcmp(text, expected) != 0 : !strstr(text, expected)))
        cr_assert_fail("%s:%d: got \"%s\", which %s \"%s\"", file, line, text ? text : "(NULL)",
                       whole ? "is not" : "lacks", expected);
}

#endif

#include "base/charset.h"
#include "base/error.h"
#include "support/suite.h"

#include <errno.h>

Test(error, reads_as_a_sentence_with_place_and_cause)
{
    ReloadError error;
    error_at_byte(&error, RELOAD_ERROR_CORRUPT, 4121, "a child runs %d bytes too far", 12);
    error_add_place(&error, "test.rpg/heroes.reld", "/hero[3]/stats");
    assert_text(
        error.message,
        "test.rpg/heroes.reld: byte 4121, in /hero[3]/stats: a child runs 12 bytes too far");
    cr_assert(error.status == RELOAD_ERROR_CORRUPT && error.offset == 4121);
}

Test(error, shows_only_the_parts_of_a_place_that_are_known)
{
    static const struct {
        const char *file, *path;
        int64_t offset;
        uint32_t line;
        const char *message;
    } cases[] = {
        {nullptr, nullptr, -1, 0, "bad"},       {"f", nullptr, -1, 0, "f: bad"},
        {"f", nullptr, 0, 0, "f: byte 0: bad"}, {nullptr, "/a", -1, 0, "in /a: bad"},
        {"f", nullptr, -1, 3, "f:3:14: bad"},   {nullptr, nullptr, 9, 3, "3:14: bad"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ReloadError error;
        error_set(&error, RELOAD_ERROR_SYNTAX, "bad");
        error.offset = cases[i].offset;
        error.line = cases[i].line;
        error.column = 14;
        error_add_place(&error, cases[i].file, cases[i].path);
        assert_text(error.message, cases[i].message);
    }
}

Test(error, keeps_control_codes_and_stray_bytes_out_of_the_message)
{
    ReloadError error;
    error_set(&error, RELOAD_ERROR_IO, "a\nb");
    error_add_place(&error, "\x1B[2JZo\xEB", nullptr);
    assert_text(error.message, "\\u{1b}[2JZo\xC3\xAB: a\\u{a}b");
}

Test(error, shows_the_cause_however_long_the_place_is)
{
    static const char *const fillers[] = {"x", "\xC3\xAB", "\xE2\x80\x99", "\xEB", "\x1B"};
    for (size_t i = 0; i < COUNT_OF(fillers); i++) {
        struct bytes path = {};
        while (path.size < 3000)
            bytes_print(&path, "%s", fillers[i]);
        bytes_print(&path, "/last");
        ReloadError error;
        error_set(&error, RELOAD_ERROR_IO, "the cause");
        error_add_place(&error, path.data, path.data);
        assert_contains(error.message, "/last: the cause");
        cr_assert_neq(charset_of(error.message, strlen(error.message)), CHARSET_LATIN1);
        bytes_free(&path);
    }
}

Test(error, cuts_a_long_cause_between_characters)
{
    struct bytes cause = {};
    while (cause.size < 3000)
        bytes_print(&cause, "\xE2\x80\x99");
    ReloadError error;
    error_set(&error, RELOAD_ERROR_IO, "%s", cause.data);
    cr_assert_gt(strlen(error.message), 900);
    cr_assert_eq(charset_of(error.message, strlen(error.message)), CHARSET_UTF8);
    bytes_free(&cause);
}

Test(error, gives_a_system_error_the_status_that_it_stands_for)
{
    ReloadError error;
    assert_status(error_from_system(nullptr, ENOENT, "open"), RELOAD_ERROR_NO_FILE);
    assert_status(error_from_system(nullptr, ENOTDIR, "open"), RELOAD_ERROR_NO_FILE);
    assert_status(error_from_system(nullptr, ENOMEM, "open"), RELOAD_ERROR_NO_MEMORY);
    assert_status(error_from_system(&error, ENOSPC, "write"), RELOAD_ERROR_IO);
    assert_contains(error.message, "cannot write: ");
    assert_contains(error.message, strerror(ENOSPC));
    cr_assert_eq(error.system_error, ENOSPC);
}

Test(error, is_left_alone_by_success_and_may_be_null)
{
    ReloadError error;
    ReloadError copy;
    error_from_status(&error, RELOAD_ERROR_NO_MEMORY);
    assert_ok(error_from_status(&error, RELOAD_OK));
    error_add_place(nullptr, "file", "/path");
    assert_status(error_copy(nullptr, &error), RELOAD_ERROR_NO_MEMORY);
    assert_status(error_copy(&error, &error), RELOAD_ERROR_NO_MEMORY);
    assert_status(error_copy(&copy, &error), RELOAD_ERROR_NO_MEMORY);
    assert_text(copy.message, "out of memory");
}

Test(error, each_status_has_a_phrase_of_its_own)
{
    const char *unknown = Reload_StatusText((ReloadStatus)1000);
    assert_text(Reload_StatusText((ReloadStatus)-1), unknown);
    for (int status = 0; status < 50; status++) {
        const char *text = Reload_StatusText((ReloadStatus)status);
        static const int last_of_ten[] = {RELOAD_NOT_FOUND, RELOAD_ERROR_RANGE,
                                          RELOAD_ERROR_CANCELLED, RELOAD_ERROR_CONFLICT,
                                          RELOAD_ERROR_STRUCTURE};
        if (status > last_of_ten[status / 10])
            continue;
        cr_assert_str_neq(text, unknown, "status %d", status);
        for (int earlier = 0; earlier < status; earlier++)
            cr_assert_str_neq(text, Reload_StatusText((ReloadStatus)earlier));
    }
}

Test(version, is_that_of_the_headers)
{
    assert_text(Reload_Version(), RELOAD_VERSION);
}

/* Sound documents cut short or changed, held against a decoder that shares no code with ours. */
#include "base/compiler.h"
#include "support/suite.h"

#include <glob.h>

SCRATCH_SUITE(mutation);

/* Between them they have every type, the empty name, nesting, and a string with children. */
static const char *const sketches[] = {
    "a",
    "r=1{a{i=-300 f=0.5} s='text'{n} _=70000}",
    "r=''{a{a{a=5000000000}} b='%00'}",
};

/* Two-byte VLIs, a gap before the table, repeated and empty entries, and a byte after them. */
#define ODD_FORMS                                                                                  \
    "52454C44 01 0D000000 22000000  10000000 8100 06 8100 61 8100  04000000 03 01 FF 00  EE"       \
    "8300 0161 00 0161  EE"

static void change_each_byte_to_every_value(struct bytes stored)
{
    size_t accepted = 0;
    cr_assert(require_agreement_in_every_mode(stored.data, stored.size));
    for (size_t place = 0; place < stored.size; place++) {
        for (int step = 1; step < 256; step++) {
            stored.data[place] = (char)(stored.data[place] + 1);
            accepted += require_agreement_in_every_mode(stored.data, stored.size);
        }
        stored.data[place] = (char)(stored.data[place] + 1);
    }
    cr_assert(accepted >= 254 && accepted < stored.size * 128, "%zu accepted", accepted);
}

static void flip_each_bit_of(struct bytes stored, size_t place)
{
    char original = stored.data[place];
    for (int bit = 0; bit < 8; bit++) {
        stored.data[place] = (char)(original ^ 1 << bit);
        require_agreement_in_every_mode(stored.data, stored.size);
    }
    stored.data[place] = original;
}

static void assert_cut_short(struct bytes stored, size_t size)
{
    test_write_file("doc.reld", stored.data, size);
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        ReloadError error = {};
        cr_assert_not(Reload_IsDocument(load_in_mode(mode, "doc.reld", nullptr, &error)));
        assert_status(error.status, RELOAD_ERROR_CORRUPT);
        assert_contains(error.message, size < 13 ? "ends inside its header" : "cut short");
    }
}

/* Only the bytes that follow the name table can be done without. */
static void cut_at_each_byte(struct bytes stored, size_t spare)
{
    for (size_t size = 1; size < stored.size; size++) {
        if (size < stored.size - spare)
            assert_cut_short(stored, size);
        else
            cr_assert(require_agreement_in_every_mode(stored.data, size));
    }
}

Test(mutation, every_prefix_is_refused_as_cut_short_in_every_mode)
{
    for (size_t i = 0; i < COUNT_OF(sketches); i++) {
        SCOPED struct bytes stored = sketch_build(sketches[i]);
        cut_at_each_byte(stored, 0);
    }
    SCOPED struct bytes odd = bytes_from_hex(ODD_FORMS);
    cut_at_each_byte(odd, 1);
}

Test(mutation, every_change_of_one_byte_gets_the_right_verdict_in_every_mode)
{
    for (size_t i = 0; i < COUNT_OF(sketches); i++) {
        SCOPED struct bytes stored = sketch_build(sketches[i]);
        change_each_byte_to_every_value(stored);
    }
}

Test(mutation, so_does_every_change_to_forms_that_the_engine_never_writes)
{
    SCOPED struct bytes odd = bytes_from_hex(ODD_FORMS);
    change_each_byte_to_every_value(odd);
}

Test(mutation, so_does_every_flipped_bit_around_a_string_that_is_read_late)
{
    enum { EDGE = 48 };
    SCOPED struct bytes stored = sketch_build("r{a{s=#1100{n}} b=1}");
    for (size_t place = 0; place < EDGE; place++) {
        flip_each_bit_of(stored, place);
        flip_each_bit_of(stored, stored.size - 1 - place);
    }
}

Test(mutation, so_does_every_prefix_and_flipped_bit_of_the_small_shared_cases)
{
    enum { SMALL = 300 };
    skip_without_data();
    glob_t cases = {};
    cr_assert_eq(glob(data_path("cases/good/*.reld"), 0, nullptr, &cases), 0);
    size_t tried = 0;
    for (size_t i = 0; i < cases.gl_pathc; i++) {
        SCOPED struct bytes stored = test_read_file(cases.gl_pathv[i]);
        for (size_t place = 0; place < stored.size && stored.size <= SMALL; place++, tried++) {
            require_agreement_in_every_mode(stored.data, place);
            flip_each_bit_of(stored, place);
        }
    }
    globfree(&cases);
    cr_assert_gt(tried, 1000);
}

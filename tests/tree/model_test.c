#include "model/model.h"
#include "support/suite.h"

SCRATCH_SUITE(model);

static void run_seeds(uint64_t first, uint64_t last, const char *path)
{
    for (uint64_t seed = first; seed <= last; seed++) {
        uint8_t script[12000];
        random_fill(&(struct random){seed}, script, sizeof script);
        cr_log_info("seed %u", (unsigned)seed);
        cr_assert_gt(model_run(script, sizeof script, path), 1000);
    }
}

Test(model, random_edits_loads_and_saves_agree_with_a_plain_tree)
{
    run_seeds(1, 100, nullptr);
}

Test(model, they_still_agree_when_each_save_replaces_the_open_file)
{
    run_seeds(101, 130, "doc.reld");
}

Test(model, they_still_agree_when_each_save_replaces_a_lump_between_two_others)
{
    write_game("game.rpg", "FIRST", PARTY, "DOC", "r", "LAST", PARTY, nullptr);
    run_seeds(131, 150, "game.rpg/doc");
    assert_text(sketch_of_file("game.rpg/first"), PARTY);
    assert_text(sketch_of_file("game.rpg/last"), PARTY);
}

#include "fixture.h"

void write_mixed_game(const char *path, const char *const *lumps)
{
    struct bytes game = {};
    for (; *lumps; lumps += 2) {
        size_t size = strlen(lumps[1]);
        struct bytes contents = {};
        if (size > 0 && lumps[1][size - 1] == '}')
            contents = sketch_build(lumps[1]);
        else
            bytes_append(&contents, lumps[1], size);
        build_lump(&game, lumps[0], contents.data, contents.size);
        bytes_free(&contents);
    }
    run_write(path, game.data, game.size);
    bytes_free(&game);
}

void write_document(const char *path, const char *sketch)
{
    sketch_write(run_path(path), sketch);
}

void write_damaged_document(const char *path)
{
    struct bytes document = sketch_build("r{good=1 bad{x=77}}");
    char *type = memmem(document.data, document.size, "\x01\x4d", 2);
    REQUIRE(type);
    *type = 9;
    run_write(path, document.data, document.size);
    bytes_free(&document);
}

const char *output_with_status(struct run run, int status)
{
    if (run.status != status || *run.errors)
        cr_assert_fail("wanted exit status %d, but got %d and: %s", status, run.status, run.errors);
    return run.output;
}

/* docs/examples/write_sprite.c */
#include "fixture.h"

static const char example[] = BUILD_ROOT "/docs/examples/write_sprite";

/* Weapon 1 has palette 2, whose colour 1 is entry 200 of master palette 1. */
static void write_game_with_sprite()
{
    const uint8_t general[165] = {[163] = 1}, defaults[4] = {[2] = 2};
    const uint8_t palettes[64] = {[16 + 2 * 16 + 1] = 200};
    const uint8_t masters[4 + 2 * 768] = {[4 + 768 + 200 * 3] = 10, 20, 30};
    struct bytes game = {};
    struct bytes sprites =
        sketch_build("rgfx{spritesets{spriteset=0 spriteset=1{frameset{w=2 h=2 "
                     "frame{image='%01%02%03%04'} frame{image='%05%06%07%08'}}}}}");
    build_lump(&game, "ARCHINYM.LMP", "G\r\neditor", 9);
    build_lump(&game, "G.GEN", general, sizeof general);
    build_lump(&game, "G.PAL", palettes, sizeof palettes);
    build_lump(&game, "PALETTES.BIN", masters, sizeof masters);
    build_lump(&game, "DEFPAL5.BIN", defaults, sizeof defaults);
    build_lump(&game, "WEAPONS.RGFX", sprites.data, sprites.size);
    run_write("g.rpg", game.data, game.size);
    bytes_free(&sprites);
    bytes_free(&game);
}

#define assert_holds(png, size, part) cr_assert(memmem(png, size, part, sizeof(part) - 1))

Test(write_sprite, puts_the_frames_side_by_side_in_the_sprites_own_colours)
{
    write_game_with_sprite();
    assert_success(RUN(example, "g.rpg", "weapons", "1", "out.png"));
    size_t size;
    const char *png = run_read("out.png", &size);
    assert_holds(png, size, "IHDR\0\0\0\4\0\0\0\2");
    assert_holds(png, size, "PLTE\0\0\0\x0a\x14\x1e");
    assert_holds(png, size, "IDAT\0\1\2\5\6");
    assert_holds(png, size, "IDAT\0\3\4\7\x08");
    assert_failure(RUN(example, "g.rpg", "weapons", "2", "out.png"), 1, "spriteset[2]");
}

Test(write_sprite, draws_the_eight_frames_of_a_real_hero)
{
    skip_without_data();
    assert_success(RUN(example, data_path("corpus/games/test.rpg"), "heroes", "0", "out.png"));
    size_t size;
    const char *png = run_read("out.png", &size);
    assert_holds(png, size, "IHDR\0\0\1\0\0\0\0\x28");
}

/*
 * Writes the frames of one sprite set, side by side, as a PNG picture. The pixels come from a
 * RELOAD lump and the colours from four plain ones, all read in place from one open game.
 *
 *     write_sprite game.rpg heroes 0 hero.png
 */
#include <reload/reload.h>

#include <stdio.h>
#include <stdlib.h>

enum { COLOURS = 16, LARGEST_SIDE = 32767 };

static const struct sprite_kind {
    const char *name, *pixel_lump, *default_palette_lump;
} kinds[] = {
    {"heroes", "heroes.rgfx", "defpal0.bin"},
    {"walkabouts", "walkabouts.rgfx", "defpal4.bin"},
    {"weapons", "weapons.rgfx", "defpal5.bin"},
    {"attacks", "attacks.rgfx", "defpal6.bin"},
    {"portraits", "portraits.rgfx", "defpal8.bin"},
};

struct picture {
    size_t width, height;
    uint8_t *rows; /* each a zero, which is PNG's "no filter", and then `width` colour numbers */
    uint8_t palette[COLOURS][3];
};

[[noreturn]] static void give_up(const char *subject, const char *cause)
{
    fprintf(stderr, "write_sprite: %s%s\n", subject, cause);
    exit(EXIT_FAILURE);
}

static size_t find_lump(ReloadArchive game, const char *name)
{
    size_t index = 0;
    if (Reload_FindLump(game, name, &index) != RELOAD_OK)
        give_up("the game has no lump ", name);
    return index;
}

static void read_lump(ReloadArchive game, const char *name, uint64_t offset, void *bytes,
                      size_t size)
{
    ReloadError error;
    if (Reload_ReadLump(game, find_lump(game, name), offset, bytes, size, &error) != RELOAD_OK)
        give_up("", error.message);
}

static size_t read_number(ReloadArchive game, const char *name, uint64_t offset)
{
    uint8_t bytes[2];
    read_lump(game, name, offset, bytes, sizeof bytes);
    return bytes[0] | (size_t)bytes[1] << 8;
}

/* The oldest lumps are named after the first line of archinym.lmp. */
static void name_old_lump(ReloadArchive game, const char *extension, char name[64])
{
    char prefix[RELOAD_MAX_LUMP_NAME + 1] = "";
    ReloadLump lump;
    Reload_GetLump(game, find_lump(game, "archinym.lmp"), &lump);
    read_lump(game, lump.name, 0, prefix,
              lump.size < RELOAD_MAX_LUMP_NAME ? (size_t)lump.size : RELOAD_MAX_LUMP_NAME);
    prefix[strcspn(prefix, "\r\n")] = '\0';
    snprintf(name, 64, "%s.%.3s", prefix, extension);
}

/* A sprite's 16 colours are entries of the game's master palette of 256. */
static void read_palette(ReloadArchive game, const struct sprite_kind *kind, uint16_t number,
                         struct picture *picture)
{
    char name[64];
    uint8_t master[256][3], entries[COLOURS];
    name_old_lump(game, "gen", name);
    read_lump(game, "palettes.bin", 4 + sizeof master * read_number(game, name, 163), master,
              sizeof master);
    name_old_lump(game, "pal", name);
    size_t palette = read_number(game, kind->default_palette_lump, 2 * (uint64_t)number);
    read_lump(game, name, 16 + sizeof entries * palette, entries, sizeof entries);
    for (size_t i = 0; i < COLOURS; i++)
        memcpy(picture->palette[i], master[entries[i]], 3);
}

static void draw_frames(ReloadNode frameset, struct picture *picture)
{
    int64_t width = Reload_GetChildNodeInt(frameset, "w", 0);
    int64_t height = Reload_GetChildNodeInt(frameset, "h", 0);
    size_t count = Reload_CountChildren(frameset, "frame");
    if (count == 0 || width < 1 || width > (int64_t)(LARGEST_SIDE / count) || height < 1 ||
        height > LARGEST_SIDE)
        give_up("", "the sprite set has no frames, or an impossible size");
    picture->width = (size_t)width * count;
    picture->height = (size_t)height;
    picture->rows = calloc(picture->height, 1 + picture->width);
    if (!picture->rows)
        give_up("", "out of memory");

    for (size_t i = 0; i < count; i++) {
        ReloadNode frame = Reload_NamedChildByIndex(frameset, "frame", i);
        size_t size;
        const char *pixels = Reload_GetZString(Reload_GetChildByName(frame, "image"), &size);
        if (!pixels || size != (size_t)(width * height))
            give_up("", "a frame's image is missing, or of the wrong size");
        for (size_t y = 0; y < picture->height; y++) {
            uint8_t *row = picture->rows + y * (1 + picture->width) + 1 + i * (size_t)width;
            for (int64_t x = 0; x < width; x++)
                row[x] = (uint8_t)*pixels++ % COLOURS;
        }
    }
}

/* Only the way to this one sprite set, and its own images, are read from the game. */
static void read_pixels(ReloadArchive game, const struct sprite_kind *kind, uint16_t number,
                        struct picture *picture)
{
    ReloadError error;
    ReloadDoc doc = Reload_LoadLump(game, find_lump(game, kind->pixel_lump), nullptr, &error);
    if (!Reload_IsDocument(doc))
        give_up("", error.message);
    char path[64];
    snprintf(path, sizeof path, "/spritesets/spriteset[%d]/frameset", number);
    ReloadNode frameset = Reload_NodeByPath(Reload_DocumentRoot(doc), path);
    if (Reload_LoadBranch(frameset) != RELOAD_OK) {
        if (Reload_DocumentStatus(doc, &error) != RELOAD_OK)
            give_up("", error.message);
        give_up("the game has no ", path);
    }
    draw_frames(frameset, picture);
    Reload_FreeDocument(doc);
}

static void store_big_endian(uint8_t bytes[4], size_t number)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(number >> (24 - 8 * i));
}

static void write_chunk(FILE *file, const char *type, const void *bytes, size_t size)
{
    uint8_t number[4];
    store_big_endian(number, size);
    fwrite(number, 1, 4, file);
    fwrite(type, 1, 4, file);
    fwrite(bytes, 1, size, file);
    store_big_endian(number, Reload_Crc32(Reload_Crc32(0, type, 4), bytes, size));
    fwrite(number, 1, 4, file);
}

/* A zlib stream that compresses nothing: a header, a stored block for each row, and Adler-32. */
static void write_pixels(FILE *file, const struct picture *picture)
{
    size_t size = 1 + picture->width;
    uint32_t low = 1, high = 0;
    write_chunk(file, "IDAT", "\x78\x01", 2);
    for (size_t y = 0; y < picture->height; y++) {
        const uint8_t *row = picture->rows + y * size;
        const uint8_t block[] = {y + 1 == picture->height, (uint8_t)size, (uint8_t)(size >> 8),
                                 (uint8_t)~size, (uint8_t)(~size >> 8)};
        write_chunk(file, "IDAT", block, sizeof block);
        write_chunk(file, "IDAT", row, size);
        for (size_t x = 0; x < size; x++) {
            low = (low + row[x]) % 65521;
            high = (high + low) % 65521;
        }
    }
    uint8_t checksum[4];
    store_big_endian(checksum, high << 16 | low);
    write_chunk(file, "IDAT", checksum, sizeof checksum);
}

static void write_png(const char *path, const struct picture *picture)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        give_up("cannot create ", path);
    uint8_t header[13] = {[8] = 8 /* bits a pixel */, [9] = 3 /* with a palette */};
    store_big_endian(header, picture->width);
    store_big_endian(header + 4, picture->height);
    fputs("\x89PNG\r\n\x1a\n", file);
    write_chunk(file, "IHDR", header, sizeof header);
    write_chunk(file, "PLTE", picture->palette, sizeof picture->palette);
    write_chunk(file, "tRNS", "", 1); /* colour 0 is transparent */
    write_pixels(file, picture);
    write_chunk(file, "IEND", "", 0);
    bool failed = ferror(file);
    if (fclose(file) != 0 || failed)
        give_up("cannot write ", path);
}

int main(int argc, char **argv)
{
    const struct sprite_kind *kind = nullptr;
    for (size_t i = 0; argc == 5 && i < sizeof kinds / sizeof *kinds; i++) {
        if (strcmp(argv[2], kinds[i].name) == 0)
            kind = &kinds[i];
    }
    char *end = nullptr;
    unsigned long number = kind ? strtoul(argv[3], &end, 10) : 0;
    if (!kind || end == argv[3] || *end || number > UINT16_MAX) {
        fputs("Usage: write_sprite GAME heroes|walkabouts|weapons|attacks|portraits NUMBER PNG\n",
              stderr);
        return 2;
    }

    ReloadError error;
    ReloadArchive game = Reload_OpenArchive(argv[1], nullptr, &error);
    if (!Reload_IsArchive(game))
        give_up("", error.message);
    static struct picture picture;
    read_pixels(game, kind, (uint16_t)number, &picture);
    read_palette(game, kind, (uint16_t)number, &picture);
    Reload_CloseArchive(game);
    write_png(argv[4], &picture);
    free(picture.rows);
    return 0;
}

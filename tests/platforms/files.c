/*
 * usage: files [CASE]
 * What differs between systems, tried on the files that conformance.sh lays out in this folder.
 */
#include "support/require.h"

#include <reload/reload.h>

static const ReloadOptions keep_open = {.whole_read_limit = RELOAD_NO_WHOLE_READS,
                                        .window_size = 16};

static ReloadDoc open_lazily(const char *path)
{
    ReloadStatistics statistics;
    ReloadDoc doc = Reload_LoadDocument(path, &keep_open, nullptr);
    REQUIRE(Reload_DocumentStatistics(doc, &statistics) == RELOAD_OK && statistics.holds_file);
    return doc;
}

static ReloadNode at(ReloadDoc doc, const char *path)
{
    return Reload_NodeByPath(Reload_DocumentRoot(doc), path);
}

static ReloadStatus save_with_level(ReloadDoc doc, int level, const char *path)
{
    REQUIRE(Reload_SetInteger(at(doc, "/hero[0]/default_level"), level) == RELOAD_OK);
    ReloadError error;
    ReloadStatus status = Reload_SaveDocument(doc, path, nullptr, &error);
    if (status != RELOAD_OK)
        fprintf(stderr, "%s\n", error.message);
    return status;
}

static bool has_level(ReloadDoc doc, int level)
{
    return Reload_GetInteger(at(doc, "/hero[0]/default_level")) == level &&
           strcmp(Reload_GetString(at(doc, "/hero[2]/name"), nullptr), "Pip") == 0;
}

static void save_over(const char *path)
{
    ReloadDoc editor = open_lazily(path);
    ReloadDoc bystander = open_lazily(path);
    REQUIRE(save_with_level(editor, 20, path) == RELOAD_OK);
    ReloadDoc between = open_lazily(path);
    REQUIRE(save_with_level(editor, 30, path) == RELOAD_OK);

    REQUIRE(has_level(bystander, 1));
    REQUIRE(has_level(between, 20));
    REQUIRE(has_level(editor, 30));
    REQUIRE(has_level(open_lazily(path), 30));
    REQUIRE(save_with_level(bystander, 40, path) == RELOAD_ERROR_FILE_CHANGED);
}

static void saves_over_an_open_file()
{
    save_over("heroes.reld");
}

static void saves_over_an_open_archive()
{
    save_over("sample.rpg/heroes.reld");
}

static void saves_over_a_lump_of_an_open_folder()
{
    save_over("sample.rpgdir/HEROES.reld");
}

static void takes_paths_in_utf8()
{
    save_over("Zoë 勇者/𝄞.rpg/heroes.reld");
    REQUIRE(save_with_level(open_lazily("heroes.reld"), 5, "Zoë 勇者/новый.reld") == RELOAD_OK);
}

static void takes_long_paths()
{
    char path[512];
    snprintf(path, sizeof path, "%0200d/%0200d.reld", 0, 0);
    REQUIRE(save_with_level(open_lazily("heroes.reld"), 1, path) == RELOAD_OK);
    save_over(path);
}

static void reads_on_from_a_deleted_file()
{
    ReloadDoc doc = open_lazily("heroes.reld");
    REQUIRE(remove("heroes.reld") == 0);
    REQUIRE(has_level(doc, 1));
}

static void notices_a_rewrite_in_place()
{
    ReloadDoc doc = open_lazily("heroes.reld");
    FILE *file = fopen("heroes.reld", "ab");
    REQUIRE(file && fputc(0, file) == 0 && fclose(file) == 0);
    REQUIRE(Reload_NodeStatus(at(doc, "/hero[2]/name")) == RELOAD_ERROR_FILE_CHANGED);
}

static void reads_a_lump_past_four_gibibytes()
{
    REQUIRE(has_level(open_lazily("huge.rpg/heroes.reld"), 1));
}

static void tells_what_is_missing()
{
    static const char *const paths[] = {"none.reld", "none/a.reld", "sample.rpg/none.reld",
                                        "sample.rpgdir/none.reld"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        ReloadError error = {};
        Reload_LoadDocument(paths[i], nullptr, &error);
        REQUIRE(error.status == RELOAD_ERROR_NO_FILE);
    }
}

static void leaves_a_folder_that_is_in_the_way()
{
    REQUIRE(save_with_level(open_lazily("heroes.reld"), 2, "sample.rpgdir") != RELOAD_OK);
    REQUIRE(has_level(open_lazily("sample.rpgdir/heroes.reld"), 1));
}

static void checks_handles_of_sixteen_bytes()
{
    ReloadDoc doc = open_lazily("heroes.reld");
    ReloadNode hero = at(doc, "/hero[1]");
    REQUIRE(sizeof hero == 16 && Reload_FreeDocument(doc) == RELOAD_OK);
    REQUIRE(has_level(open_lazily("heroes.reld"), 1));
    REQUIRE(Reload_NodeStatus(hero) == RELOAD_ERROR_STALE_HANDLE);
}

#define CASE(function) #function, function

static const struct {
    const char *name;
    void (*run)();
} cases[] = {
    {CASE(saves_over_an_open_file)},
    {CASE(saves_over_an_open_archive)},
    {CASE(saves_over_a_lump_of_an_open_folder)},
    {CASE(takes_paths_in_utf8)},
    {CASE(takes_long_paths)},
    {CASE(reads_on_from_a_deleted_file)},
    {CASE(notices_a_rewrite_in_place)},
    {CASE(reads_a_lump_past_four_gibibytes)},
    {CASE(tells_what_is_missing)},
    {CASE(leaves_a_folder_that_is_in_the_way)},
    {CASE(checks_handles_of_sixteen_bytes)},
};

/* Without an argument, it lists the cases. */
int main(int argc, char **argv)
{
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (argc == 1) {
            puts(cases[i].name);
        } else if (strcmp(argv[1], cases[i].name) == 0) {
            cases[i].run();
            Reload_Shutdown();
            return 0;
        }
    }
    return argc > 1;
}

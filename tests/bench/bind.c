/* The manual's table of heroes, against the same loader written by hand. */
#define RELOAD_INLINE
#include "../../docs/examples/heroes.h"
#include "bench.h"

#define FOR_EACH(node, parent, name)                                                               \
    for (ReloadNode node = Reload_GetChildByName(parent, name); Reload_IsNode(node);               \
         (node) = Reload_NextSiblingByName(node, name))

static size_t checked_index(int64_t index, int64_t capacity)
{
    if (index < 0 || index >= capacity)
        bench_fail("a key is out of range");
    return (size_t)index;
}

static void read_name(ReloadNode node, char *name, size_t capacity)
{
    const char *text = Reload_GetChildNodeText(node, "name", "");
    memcpy(name, text, checked_index((int64_t)strlen(text), (int64_t)capacity) + 1);
}

static void read_stats(ReloadNode parent, int32_t stats[STATS])
{
    memset(stats, 0, STATS * sizeof *stats);
    FOR_EACH (stat, parent, "stat")
        stats[checked_index(Reload_GetInteger(stat), STATS)] =
            (int32_t)Reload_GetChildNodeInt(stat, "value", 0);
}

static void read_spell_list(ReloadNode node, struct spell_list *list)
{
    read_name(node, list->name, sizeof list->name);
    list->is_random = Reload_GetChildNodeExists(node, "random");
    list->spell_count = 0;
    FOR_EACH (spell, Reload_GetChildByName(node, "spells"), "spell") {
        size_t index = checked_index(Reload_GetInteger(spell), SPELLS);
        while (list->spell_count <= index)
            list->spells[list->spell_count++] = (struct spell){-1, -1, false};
        list->spells[index].attack = (int16_t)Reload_GetChildNodeInt(spell, "attack", -1);
        list->spells[index].level = (int16_t)Reload_GetChildNodeInt(spell, "learnlev", -1);
        list->spells[index].from_item = Reload_GetChildNodeExists(spell, "itemlearn");
    }
}

static void read_hero(ReloadNode node, struct hero *hero)
{
    ReloadNode look = Reload_GetChildByName(node, "appearance");
    ReloadNode battle = Reload_GetChildByName(look, "battle");
    read_name(node, hero->name, sizeof hero->name);
    hero->picture = (int16_t)Reload_GetChildNodeInt(battle, "pic", 0);
    hero->palette = (int16_t)Reload_GetChildNodeInt(battle, "pal", -1);
    hero->walkabout =
        (int16_t)Reload_GetChildNodeInt(Reload_GetChildByName(look, "walkabout"), "pic", 0);
    hero->portrait =
        (int16_t)Reload_GetChildNodeInt(Reload_GetChildByName(look, "portrait"), "pic", -1);
    hero->level = (int16_t)Reload_GetChildNodeInt(node, "default_level", -1);
    hero->weapon = (int16_t)Reload_GetChildNodeInt(node, "default_weapon", 0);
    hero->experience_factor = Reload_GetChildNodeFloat(node, "exp_mult", 0.2);
    hero->renamed_on_joining = Reload_GetChildNodeExists(node, "rename_on_add");
    read_stats(Reload_GetChildByName(node, "stats_at_zero"), hero->first_stats);
    read_stats(Reload_GetChildByName(node, "stats_at_max"), hero->last_stats);
    hero->menu_count = hero->list_count = 0;
    FOR_EACH (entry, Reload_GetChildByName(node, "battle_menus"), "menu") {
        struct menu *menu = &hero->menus[checked_index(hero->menu_count++, MAX_MENUS)];
        ReloadNode kind = Reload_GetChildByName(entry, "kind");
        menu->is_weapon = Reload_GetChildNodeExists(kind, "weapon");
        menu->is_items = Reload_GetChildNodeExists(kind, "items");
        menu->spell_list = (int8_t)Reload_GetChildNodeInt(kind, "spells", -1);
    }
    FOR_EACH (list, Reload_GetChildByName(node, "spell_lists"), "list") {
        size_t index = checked_index(Reload_GetInteger(list), SPELL_LISTS);
        read_spell_list(list, &hero->lists[index]);
        hero->list_count = (uint8_t)(index + 1);
    }
}

static uint64_t fill_by_hand(struct bench_trial *trial)
{
    struct roster *roster = trial->state;
    FOR_EACH (hero, Reload_DocumentRoot(trial->doc), "hero") {
        size_t index = checked_index(Reload_GetInteger(hero), MAX_HEROES);
        read_hero(hero, &roster->heroes[index]);
        roster->count = index + 1;
    }
    return 0;
}

static uint64_t fill_by_table(struct bench_trial *trial)
{
    ReloadError error;
    ReloadNode root = Reload_DocumentRoot(trial->doc);
    bench_require(Reload_FillStruct(root, &roster_table, trial->state, &error), &error);
    return 0;
}

static uint64_t store_by_table(struct bench_trial *trial)
{
    ReloadError error;
    ReloadNode root = Reload_DocumentRoot(trial->doc);
    bench_require(Reload_StoreStruct(root, &roster_table, trial->state, &error), &error);
    return 0;
}

static uint64_t fill_from_file(struct bench_trial *trial, uint64_t (*fill)(struct bench_trial *))
{
    struct bench_trial own = *trial;
    own.doc = bench_open(trial->path);
    fill(&own);
    return Reload_FreeDocument(own.doc);
}

static uint64_t load_by_table(struct bench_trial *trial)
{
    return fill_from_file(trial, fill_by_table);
}

static uint64_t load_by_hand(struct bench_trial *trial)
{
    return fill_from_file(trial, fill_by_hand);
}

static void make_roster(struct bench_trial *trial)
{
    bench_load_document(trial);
    trial->state = bench_allocate(sizeof(struct roster));
}

static void make_full_roster(struct bench_trial *trial)
{
    make_roster(trial);
    fill_by_table(trial);
}

static uint64_t digest_roster(struct bench_trial *trial)
{
    return Reload_Crc32(0, trial->state, sizeof(struct roster));
}

#define ON_ROSTER .prepare = make_roster, .release = bench_free_state, .verify = digest_roster

BENCH_WORKLOADS({"bind-load", "Open heroes.reld lazily, fill an array of structs and close.",
                 .inputs = "heroes"},
                {"bind-fill",
                 "Fill them from a loaded tree. The code by hand checks only the keys.",
                 .inputs = "heroes"},
                {"bind-store", "Store them back, unchanged.", .inputs = "heroes"})

BENCH_CASES({"bind-load", "Reload_FillStruct", BENCH_OURS, load_by_table, ON_ROSTER},
            {"bind-load", "Reload_GetChildNodeInt", BENCH_PEER, load_by_hand, ON_ROSTER},
            {"bind-fill", "Reload_FillStruct", BENCH_OURS, fill_by_table, ON_ROSTER},
            {"bind-fill", "Reload_GetChildNodeInt", BENCH_PEER, fill_by_hand, ON_ROSTER},
            {"bind-store", "Reload_StoreStruct", BENCH_OURS, store_by_table,
             .prepare = make_full_roster, .release = bench_free_state},
            {"bind-store", "reading them by hand", BENCH_FLOOR, fill_by_hand, ON_ROSTER})

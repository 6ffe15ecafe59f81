/* The layout of heroes.reld, as structs and as the tables that bind them. */
#ifndef HEROES_H
#define HEROES_H

#include <reload/bind.h>

enum { MAX_HEROES = 100, STATS = 12, SPELL_LISTS = 4, SPELLS = 24, MAX_MENUS = 16 };

struct spell {
    int16_t attack, level;
    bool from_item;
};

struct spell_list {
    char name[32];
    bool is_random;
    struct spell spells[SPELLS];
    uint8_t spell_count;
};

struct menu {
    bool is_weapon, is_items;
    int8_t spell_list;
};

struct hero {
    char name[40];
    int16_t picture, palette, walkabout, portrait;
    int16_t level, weapon;
    double experience_factor;
    bool renamed_on_joining;
    int32_t first_stats[STATS], last_stats[STATS];
    struct menu menus[MAX_MENUS];
    uint8_t menu_count;
    struct spell_list lists[SPELL_LISTS];
    uint8_t list_count;
};

struct roster {
    struct hero heroes[MAX_HEROES];
    size_t count;
};

#define SPELL(member) RELOAD_MEMBER(struct spell, member)
RELOAD_TABLE(spell_table, struct spell, RELOAD_BIND(SPELL(attack), "attack", -1),
             RELOAD_BIND(SPELL(level), "learnlev", -1),
             RELOAD_BIND_EXISTS(SPELL(from_item), "itemlearn"));

#define LIST(member) RELOAD_MEMBER(struct spell_list, member)
RELOAD_TABLE(list_table, struct spell_list, RELOAD_BIND(LIST(name), "name", ""),
             RELOAD_BIND_EXISTS(LIST(is_random), "random"),
             RELOAD_BIND_STRUCTS(LIST(spells), RELOAD_BY_KEY_COUNTED(LIST(spell_count)),
                                 spell_table, "spells/spell"));

#define MENU(member) RELOAD_MEMBER(struct menu, member)
RELOAD_TABLE(menu_table, struct menu, RELOAD_BIND_EXISTS(MENU(is_weapon), "kind/weapon"),
             RELOAD_BIND_EXISTS(MENU(is_items), "kind/items"),
             RELOAD_BIND(MENU(spell_list), "kind/spells", -1));

#define HERO(member) RELOAD_MEMBER(struct hero, member)
RELOAD_TABLE(hero_table, struct hero, RELOAD_BIND(HERO(name), "name", "", .required = true),
             RELOAD_BIND(HERO(picture), "appearance/battle/pic", 0),
             RELOAD_BIND(HERO(palette), "appearance/battle/pal", -1),
             RELOAD_BIND(HERO(walkabout), "appearance/walkabout/pic", 0),
             RELOAD_BIND(HERO(portrait), "appearance/portrait/pic", -1),
             RELOAD_BIND(HERO(level), "default_level", -1),
             RELOAD_BIND(HERO(weapon), "default_weapon", 0),
             RELOAD_BIND(HERO(experience_factor), "exp_mult", 0.2),
             RELOAD_BIND_EXISTS(HERO(renamed_on_joining), "rename_on_add"),
             RELOAD_BIND_VALUES(HERO(first_stats), RELOAD_BY_KEY, "stats_at_zero/stat", "value", 0),
             RELOAD_BIND_VALUES(HERO(last_stats), RELOAD_BY_KEY, "stats_at_max/stat", "value", 0),
             RELOAD_BIND_STRUCTS(HERO(menus), RELOAD_BY_POSITION(HERO(menu_count)), menu_table,
                                 "battle_menus/menu"),
             RELOAD_BIND_STRUCTS(HERO(lists), RELOAD_BY_KEY_COUNTED(HERO(list_count)), list_table,
                                 "spell_lists/list"));

#define ROSTER(member) RELOAD_MEMBER(struct roster, member)
RELOAD_TABLE(roster_table, struct roster,
             RELOAD_BIND_STRUCTS(ROSTER(heroes), RELOAD_BY_KEY_COUNTED(ROSTER(count)), hero_table,
                                 "hero"));

#endif

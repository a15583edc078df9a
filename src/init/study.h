/* A game as init sees it: its levels, its kinds of thing, and what has been guessed so far. */
#pragma once

#include "check/level_names.h"
#include "init/thresholds.h"
#include "init/words.h"
#include "model/art.h"
#include "model/game.h"
#include "select/selector.h"
#include "select/tally.h"

#define BIT(index) (1U << (index))

typedef struct StudiedThing {
    struct Kind *kind; /* the one that says best what it is; NULL for cells */
    unsigned roles;    /* a bit for each of those that name it */

    /* The last trial sets these. */
    bool is_checked;
    unsigned broken; /* a bit for each check */
    uint32_t broken_cells;
    int32_t needs; /* the jump that would get to it, if the one tried does not; INT32_MAX if none
                      would */
} StudiedThing;

/* How one check fared in a trial. */
typedef struct Score {
    uint64_t findings, errors;
    Share things; /* that broke it, of those that it was applied to */
} Score;

/* A scene that is no part of levels. */
typedef struct StudiedLevel {
    const Scene *scene;
    LabelIndex index;
    StudiedThing *things; /* by their numbers */
    LIST(struct Kind *) kinds;
    unsigned roles; /* a bit for each of those that it has a thing of */

    /* The last trial sets these. */
    bool is_a_level;
    bool has_a_way_in; /* a start, or a door or an opening that leads into it */
    Score scores[CHECK_COUNT];

} StudiedLevel;

/* A thing of one of the levels. For cells, it is all those of a layer that show the same tile. */
typedef struct Member {
    StudiedLevel *level;
    uint32_t thing;
} Member;

/* The things that share one label: a layer, a class, a name, a scene file or a value. */
typedef struct Kind {
    Tally tally; /* each cell counts as one */
    const char *selector;
    bool is_in_a_tree; /* its things lie below the root of their scene, and may lie in each other */
    uint64_t drawn;    /* those that show an image */
    uint64_t shaped;   /* those that have collision shapes apart from their art */
    uint64_t moving;
    uint64_t best_of; /* those that a designer placed, and for which it says best what they are */
    uint64_t levels;
    LIST(Member) members;
    unsigned roles; /* a bit for each of those that name most of its things */

    /* These are known only for a kind that could be a wall. */
    Share things_on_it, starts_on_it;
    double area, area_of_its_levels;
} Kind;

/* It must not move. */
typedef struct Study {
    Run *run;
    const char *folder;
    LevelSet set;
    LevelNames names;
    LIST(StudiedLevel *) levels;
    Table by_scene;
    Tallies census;
    LIST(Kind *) kinds; /* from the most common on */

    Game game; /* the label of its body is as the file will have it */
    Art art;
    const char *why[GIVEN_ROLE_COUNT]; /* the evidence for each role; NULL while it is open */
    const char *why_body;
    const char *why_jump; /* also why it has none */
    bool has_physical_walls, is_seen_from_the_side;
    const char *notes[CHECK_COUNT];
    Arena arena;
} Study;

#define FOR_EACH_KIND(kind, study)                                                                 \
    for (size_t kind##_at = 0; kind##_at < (study)->kinds.count; kind##_at++)                      \
        for (Kind *kind = (study)->kinds.items[kind##_at]; kind; (kind) = NULL)

/* Reads the levels below the folder. The study must have its run and folder, and be else zero. */
void study_open(Study *study, const Exclusions *exclusions);
void study_close(Study *study);
/* Sets `kinds`, and the kind of each thing. */
void study_take_census(Study *study);

/* How many sprites the selector names in all the levels. */
uint64_t study_count(Study *study, const char *selector);
/* Adds the selector to a role, and the reason to its evidence. */
void study_cast(Study *study, Role role, const char *selector, const char *why);
/* Brings the `roles` of each level, thing and kind up to date with the game. */
void study_mark_roles(Study *study);
/* Adds a sentence to the note of a check. */
void study_note(Study *study, CheckId check, const char *format, ...) PRINTF_LIKE(3);
/* The size of a cell in the first level that has any, or 16 by 16. */
SpritehitVector study_cell_size(const Study *study);
/* Adds a name to a list whose items are in the arena. */
void names_add(Names *names, const char *name, Arena *arena);

static inline const Thing *member_thing(Member member) {
    return scene_thing(member.level->scene, member.thing);
}

static inline const SceneEntry *member_lead(Member member) {
    return scene_lead(member.level->scene, member.thing);
}

static inline StudiedThing *member_facts(Member member) {
    return &member.level->things[member.thing];
}

static inline uint32_t member_uses(Member member) {
    return scene_uses_of(member.level->scene, member_thing(member)->lead);
}

static inline bool kind_is_mostly(const Kind *kind, uint64_t count) {
    return is_over((Share){count, kind->tally.count}, MOST);
}

/* Whether it says what its things are, as a class does, and not only where they lie. */
static inline bool kind_is_telling(const Kind *kind) {
    return kind_is_mostly(kind, kind->best_of);
}

/* Whether its things are nodes that only show something, and that physics knows nothing of. */
static inline bool kind_is_of_plain_pictures(const Kind *kind) {
    return kind->is_in_a_tree && kind->tally.label != LABEL_INSTANCE && kind_is_telling(kind) &&
           !kind->shaped && kind_is_mostly(kind, kind->drawn);
}

/* What it is called: for an IntGrid value without its layer, and for a property its key. A tile has
 * no name. */
const char *kind_name(const Kind *kind, Arena *arena);
/* Whether it is an IntGrid layer, whose tiles are only the picture of its values. */
bool kind_has_values(const Kind *layer);

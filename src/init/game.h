/* A game as init sees it: its levels, its kinds of thing, and what has been guessed so far. */
#pragma once

#include "check/door_rule.h"
#include "check/scene_check.h"
#include "init/draft.h"
#include "select/tally.h"

/* One scene of a file that is not excluded. */
typedef struct GameLevel {
    size_t file; /* its index in the level set */
    const Scene *scene;
    Stage stage;
    const Rule *last_tried;
    bool has_walls, has_objects;
} GameLevel;

/* A thing of one of the levels. For cells, it is all those of a layer that show the same tile. */
typedef struct Member {
    GameLevel *level;
    uint32_t thing;
} Member;

typedef LIST(Member) Members;

typedef enum Role { ROLE_NONE, ROLE_WALL, ROLE_PLATFORM, ROLE_START, ROLE_DOOR } Role;

/* The things that share one label: a layer, a class, a name, a scene file or a value. */
typedef struct Kind {
    Tally tally;          /* each cell counts as one */
    const char *term;     /* the same as a term of a selector */
    const char *selector; /* the term, with another if cells and objects share it */
    bool is_in_a_tree; /* its things lie below the root of their scene, and may lie in each other */
    uint64_t drawn;    /* those that show an image */
    uint64_t shaped;   /* those that have collision shapes apart from their art */
    uint64_t best_of;  /* those for which this label says best what they are */
    Members members;
    Role role;
    bool stands;
} Kind;

/* A file that the project leaves out, and why. */
typedef struct LeftOut {
    const char *path, *why;
} LeftOut;

typedef struct LeftOuts {
    LeftOut *items;
    size_t count, capacity;
    Table paths;
} LeftOuts;

/* Copies both texts, unless the file is there already. */
void left_outs_add(LeftOuts *files, const char *path, const char *why, Arena *arena);

/* It must not move. */
typedef struct Game {
    Run *run;
    const char *project; /* the path of the file to write */
    LevelSet set;
    LevelNames names;

    Targets targets;
    Tallies census;
    LIST(GameLevel *) levels;
    LIST(Kind *) kinds;
    Table probes; /* see trial.c */

    Strings walls;
    Strings platforms; /* what things can stand on, beside the walls */
    Strings starts;
    const char *body; /* as it is typed, with a path from the project file; or NULL */
    const char *why_walls, *why_starts, *why_body;
    LIST(Draft) door_rules; /* they are known before the starts, which doors may be */
    bool is_seen_from_the_side;
    const PhysicsTerms *physics; /* if the walls are chosen by those; else NULL */
    bool has_walls_on_any_layer;
    Drafts rules;
    Strings near_misses; /* a sentence for each kind that follows a rule mostly, but not nearly
                            always */
    Arena arena;
} Game;

/* Reads the levels below the folder. Those that cannot be read are added to `left_out`. */
void game_open(Game *game, const char *folder, const Exclusions *exclusions, LeftOuts *left_out,
               Arena *lasting);
void game_close(Game *game);
/* The level's stage. Call it before each use, as it tells the run's files whom they serve. */
Stage *game_enter(Game *game, GameLevel *level);
/* Opens the level's stage anew. After an error, a stage no longer answers as it would for `check`.
 */
void game_reset(Game *game, GameLevel *level);
/* Sets `kinds`, from the most common on. */
void game_take_census(Game *game);

static inline const char *game_path_of(const Game *game, const GameLevel *level) {
    return game->set.files.items[level->file].path;
}

static inline const SceneEntry *member_lead(Member member) {
    return scene_lead(member.level->scene, member.thing);
}

/* The text with ? for each sign that would mean something in a selector. */
const char *as_a_glob(Arena *arena, const char *text);
/* The size of a cell in the first level that has any, or 16 by 16. */
SpritehitVector game_cell_size(const Game *game);

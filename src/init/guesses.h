/* Each guess adds to the study's game, and leaves alone a role that the user has given. */
#pragma once

#include "init/trial.h"

void guess_starts_by_name(Study *study);
void guess_walls(Study *study);
/* Finds what a walk gets through or keeps off: platforms, gates and hazards. */
void guess_passages(Study *study);
void guess_doors(Study *study);
void guess_starts_and_goals(Study *study);
void guess_body(Study *study);
void guess_the_view(Study *study);
void learn_the_jump(Study *study);

/* These fill in the checks that need to be told what they are for. */
void learn_slack(Study *study);
void learn_what_stands(Study *study);
void learn_painted_items(Study *study);
void learn_static_bodies(Study *study);
void learn_solid_tiles(Study *study);
void learn_wall_tiles(Study *study);

/* Excepts the kinds, and weakens the checks, that the game breaks on purpose. */
void sort_out_exceptions(Study *study);

/* The character that is the player, if possible as its own scene has it; all zero if there
 * is none. */
typedef struct Player {
    const Scene *scene;
    uint32_t thing;
} Player;

Player find_player(Study *study);
/* The selector that takes a kind as the game collides with it. */
const char *solid_form(Study *study, const Kind *kind);
/* Makes the text the game's body. A path in it starts at the project file. */
bool take_body(Study *study, const char *text, const StandIn **body, Error *error);

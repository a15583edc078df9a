/* Each guess is one function, and a row of a table in walls.c or learn.c. */
#pragma once

#include "init/trial.h"

/* These four fill in what the game is. Each leaves alone what an option has set. */
void guess_walls(Game *game);
void guess_doors(Game *game);
void guess_starts(Game *game);
void guess_body(Game *game);

/* The body that the player moves in a game with physics, as a thing of a level; its level is NULL
 * if there is none. */
Member find_player(const Game *game);

/* Each of these adds the rules that the game nearly always follows, if any. */
void propose_doors(Game *game);
void propose_room_to_start(Game *game);
void propose_clear(Game *game);
void propose_standing(Game *game);
void propose_attached(Game *game);
void propose_within_level(Game *game);
void propose_unique(Game *game);
void propose_reachable(Game *game);
void propose_shapes_on_art(Game *game);
void propose_solid_bodies(Game *game);
void propose_connected(Game *game);
void propose_enclosed(Game *game);
void propose_solid_tiles(Game *game);
void propose_shaped_layers(Game *game);
void propose_wall_tiles(Game *game);

/* A rule of this expectation in which the game's body walks between its walls. */
Draft draft_of_a_walk(Game *game, const char *expect);

/* Whether things of this kind have their own place in the game, and so rules of their own. */
bool is_a_kind_of_thing(const Game *game, const Kind *kind);

static inline const char *with_prefix(Game *game, const char *prefix, const char *selector) {
    return arena_format(&game->arena, "%s%s", prefix, selector);
}

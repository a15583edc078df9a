/* What the readers of a room's layers share. */
#pragma once

#include "level/gamemaker/pose.h"

typedef struct Room {
    const GmProject *project;
    Scene *scene;
    Parts parts;
    Arena scratch;
    uint32_t layer_count;
    int64_t cell_count;
} Room;

typedef struct RoomLayer {
    const Json *json;
    const char *name;
    uint32_t labels;
    const DrawPlace *drawn;
} RoomLayer;

bool gm_place_items(Room *room, const RoomLayer *layer, Error *error);
bool gm_place_tiles(Room *room, const RoomLayer *layer, Error *error);

/* These add properties to a chain of labels: from a list of definitions or overrides, and from
 * what an instance's creation code sets. */
uint32_t gm_label_variables(const Room *room, const Json *list, uint32_t chain);
bool gm_label_creation_code(Room *room, const Json *instance, uint32_t *chain, Error *error);

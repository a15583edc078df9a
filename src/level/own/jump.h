/* Reads the keys that give a walk gravity. */
#pragma once

#include "model/rule.h"

bool jump_from_json(Jump *jump, const Json *value, Error *error);
/* As in "height=48,distance=96". */
bool jump_from_text(Jump *jump, const char *text, Error *error);
bool climbs_from_json(Climbs *climbs, Arena *arena, const Json *value, Error *error);
/* As in "ladder" or "spring,within=120". */
bool climb_from_text(Climbs *climbs, Arena *arena, const char *text, Error *error);

/* The `art` of a project file. */
#pragma once

#include "model/art.h"
#include "read/json.h"

/* The list may be NULL. After a failure, `culprit` is the JSON path of the value that is
 * at fault. */
bool art_from_json(Art *art, const Json *list, Arena *arena, const char **culprit, Error *error);

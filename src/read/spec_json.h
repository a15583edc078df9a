/* A sprite in JSON: the typed string, or an object. */
#pragma once

#include "read/json.h"
#include "read/spec.h"

/*
 * `where` is the value's JSON path, for errors. `groups` is NULL outside a scene, where the keys
 * that only scenes have are unknown.
 */
bool spec_from_json(SpriteSpec *spec, const SpecSource *source, const Json *value,
                    const char *where, Names *groups, Error *error);

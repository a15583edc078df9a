/* What people type first, answered with the spelling that works. */
#pragma once

#include "cli/options.h"

/* The argument is an option that does not exist, and `next` is what follows it, or NULL. Always
 * false. */
bool fail_unknown_option(const char *argument, const char *next, Error *error);
/* Adds how to write it on a sprite, if an option of this name would be about one. */
bool suggest_sprite_key(const char *name, const char *value, Error *error);
/* Refuses a mistyped command, and positions that stand apart from their sprites. */
bool operands_are_spelt_right(const Options *options, Error *error);

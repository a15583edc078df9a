/* The words that game makers commonly use, by which init guesses what a thing is for. */
#pragma once

#include <stdbool.h>

/* Each is a list of words in lower case, parted by blanks. */
extern const char SOLID_WORDS[];  /* for what can only be meant to collide */
extern const char GROUND_WORDS[]; /* for what may be a wall, or only the picture of one */
extern const char
    PLATFORM_WORDS[]; /* for what carries the player, but lets it through from below */
extern const char PASSABLE_WORDS[]; /* for cells of a collision layer that stop nobody */
extern const char PLAYER_WORDS[], START_WORDS[], DOOR_WORDS[], DESTINATION_WORDS[];
extern const char ITEM_WORDS[]; /* for what the player picks up, or must not touch */

/* Names are split at signs, digits and capitals, so "IsCellBlocked" has the word "blocked". */
bool has_a_word_of(const char *name, const char *list);
/* As that, but all its other words must be fillers, such as "layer" or "point". */
bool is_only_words_of(const char *name, const char *list);

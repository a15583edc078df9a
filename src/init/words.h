/* The words that game makers commonly use. They only nominate things for a role. */
#pragma once

#include <stdbool.h>

typedef enum Meaning {
    MEANS_SOLID,    /* it can only be meant to collide */
    MEANS_WALL,     /* it blocks, unless it is only the picture of what does */
    MEANS_OBSTACLE, /* it blocks if it is a value of a grid, and else is only a picture */
    MEANS_GROUND,   /* it blocks in a game that is seen from the side, and else is walked on */
    MEANS_PLATFORM, /* it carries the player, but lets it through from below */
    MEANS_PASSABLE, /* though it may lie in a layer of walls, it stops nobody */
    MEANS_LADDER,
    MEANS_SPRING,
    MEANS_LIFT,
    MEANS_GATE,
    MEANS_SWITCH,
    MEANS_HAZARD,
    MEANS_PLAYER,
    MEANS_START,
    MEANS_SPAWN, /* the player appears there, or else monsters do */
    MEANS_GOAL,
    MEANS_DOOR,
    MEANS_LEVEL,
    MEANS_DESTINATION, /* of the properties of a door */
    MEANS_ITEM,
    MEANS_SCENERY,
    MEANS_NOTHING, /* it adds nothing to the other words of a name */
    MEANING_COUNT
} Meaning;

#define MEANING(meaning) (1U << (meaning))

/*
 * Whether the name has a word with one of the meanings, which are given as bits. A name is split
 * at signs, digits and capitals, so "IsCellBlocked" has the word "blocked".
 */
bool has_a_word_for(const char *name, unsigned meanings);
/* As that, but its other words must add nothing, as "layer" and "point" do. */
bool is_a_word_for(const char *name, unsigned meanings);

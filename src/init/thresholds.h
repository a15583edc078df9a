/* Every number by which init decides. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* These are percentages. */
enum {
    MOST = 50,        /* of a kind's things, for what they do to count as what the kind does */
    MANY = 25,        /* of a kind's things, for a check that they break to be only a warning */
    MANY_LEVELS = 30, /* the same for the levels that break a check about whole levels */
    MANY_IMAGES = 1,  /* the same for the images that have one flaw */
    MANY_WITH_POCKETS =
        34,          /* of the levels, for `pocket`, which one stray cell in a large map breaks */
    NEARLY_ALL = 90, /* for a habit of the game to be held to from now on */
    SURELY_ALL = 99, /* of a tile's places that are on a wall, for any other to be an error */
    USUALLY = 75,    /* of the levels that have a start, or of the doors of a kind that lead on */
    ON_A_WALL = 33,  /* of the things, at most, lie on what is called a wall or ground and is one */
    ROUGH =
        65, /* of a cell, by which the things of a team that does not snap to the grid may be off */
    WITHIN_A_JUMP = 97, /* of the things, that a learnt jump gets to */
    SPARE = 10,         /* of the least jump, that a learnt one has more */
    STANDING = 5,       /* of the things, at least, stand in a game that is seen from the side */
};

enum {
    FEWEST_OF_A_KIND = 4,    /* fewer things or levels that break a check may all be mistakes */
    FEWEST_SHEETS_ALIKE = 3, /* for a folder to be given their grid */
    MOST_SHEETS_NAMED = 100, /* one by one with their grids; more would bury the rest of the file */
    FEWEST_PLACES = 6,       /* of a tile, for it to be known as solid */
    STANDING_TIMES =
        2, /* seen from the side, so many times more things stand on a wall than hang from one */
    HIGHEST_JUMP = 6,         /* in cells, that is plausible */
    SPRING_REACH = 5,         /* in cells, within which the player moves freely */
    LIFT_REACH = 3,           /* the same for a lift, whose track is often known only to a script */
    MOST_STARTS_A_LEVEL = 2,  /* more of them are where monsters appear */
    LARGEST_START = 4,        /* in cells, each way */
    SLACKS_IN_A_CELL = 16,    /* a thing that is dragged into place may be off by one of these */
    AVOIDED_TIMES = 3,        /* chance would put this many times more things on a nameless wall */
    MOST_DOOR_PROPERTIES = 64 /* the numbered lines of a script could be thousands */
};

/* So many of so many. */
typedef struct Share {
    uint64_t part, whole;
} Share;

static inline bool is_over(Share share, uint64_t percent) {
    return share.part * 100 > share.whole * percent;
}

/* False for a share of nothing. */
static inline bool is_at_least(Share share, uint64_t percent) {
    return share.whole && share.part * 100 >= share.whole * percent;
}

static inline Share the_rest(Share share) {
    return (Share){share.whole > share.part ? share.whole - share.part : 0, share.whole};
}

static inline void share_count(Share *share, bool is_a_part, uint64_t count) {
    share->part += is_a_part ? count : 0;
    share->whole += count;
}

#include "run/moves.h"

enum { MOST_STEPS = 1 << 22, BRIEF_STEPS = 1 << 14 };

typedef struct MoveSearch {
    MoveRange range;
    MoveTest *test;
    void *context;
    bool found;
    SpritehitPixel best;
    int64_t steps;
} MoveSearch;

static void offer(MoveSearch *search, SpritehitPixel move) {
    SpritehitRect within = search->range.within;
    bool is_in_range = move.x >= within.x && move.x < within.x + within.w &&
                       sqrt(sh_squared_length(move)) <= search->range.longest;
    search->steps += is_in_range;
    if (is_in_range && (!search->found || sh_is_shorter(move, search->best)) &&
        search->test(search->context, move)) {
        search->found = true;
        search->best = move;
    }
}

/* The least x of 0 or more at which a move with this y is at least that long. */
static int64_t first_x(int64_t length, int64_t y) {
    return (int64_t)ceil(sqrt((double)sh_max(length * length - y * y, 0)));
}

/* Offers the moves whose length lies from the radius up to, but not including, one more. */
static void try_ring(MoveSearch *search, int64_t radius) {
    SpritehitRect within = search->range.within;
    int64_t last = sh_min(radius, within.y + within.h - 1);
    search->steps += 1 + (last - sh_max(-radius, within.y)) / 64;
    for (int64_t y = sh_max(-radius, within.y); y <= last; y++) {
        for (int64_t x = first_x(radius, y), end = first_x(radius + 1, y); x < end; x++) {
            offer(search, (SpritehitPixel){-x, y});
            if (x)
                offer(search, (SpritehitPixel){x, y});
        }
    }
}

SpritehitRect moves_into(ShExtent box, ShExtent room) {
    if (!(room.x0 <= room.x1))
        return (SpritehitRect){0};
    return sh_rect_between((int64_t)floor(room.x0 - box.x0), (int64_t)floor(room.y0 - box.y0),
                           (int64_t)ceil(room.x1 - box.x1) + 1,
                           (int64_t)ceil(room.y1 - box.y1) + 1);
}

bool shortest_move(MoveRange range, MoveTest *test, void *context, SpritehitPixel *move) {
    ShExtent box = sh_extent_of(range.within);
    double nearest =
        hypot(sh_most(0, sh_most(box.x0, 1 - box.x1)), sh_most(0, sh_most(box.y0, 1 - box.y1)));
    double furthest = hypot(sh_most(-box.x0, box.x1), sh_most(-box.y0, box.y1));
    MoveSearch search = {range, test, .context = context};
    for (int64_t radius = (int64_t)sh_most(nearest, range.shortest);
         range.within.w && !search.found &&
         search.steps < (range.is_brief ? BRIEF_STEPS : MOST_STEPS) &&
         (double)radius <= sh_least(range.longest, furthest);
         radius++)
        try_ring(&search, radius);
    *move = search.best;
    return search.found;
}

/* Halves rectangles of moves, the nearer half first, and drops each in which `a` stays stuck. */
#include "core/pixels.h"
#include "core/push.h"

typedef struct Search {
    const ShPair *pair;
    const ShSprite *a, *b;
    SpritehitPixel best;
    int64_t probes_left;
} Search;

static bool collides_after(const Search *search, SpritehitVector move) {
    ShMeeting meeting = sh_pair_meeting(search->pair, (ShMove){.by = move}, NULL);
    if (meeting != SH_TOUCHING || search->pair->tolerance == 0)
        return meeting == SH_OVERLAPPING;
    ShSprite moved = *search->a;
    sh_move(&moved, move);
    return sh_rect_area(sh_rect_meet(moved.solid, search->b->solid)) <= SPRITEHIT_MAX_SCANNED &&
           sh_pixels_overlap(&moved, search->b);
}

static SpritehitPixel shortest_of(SpritehitRect moves) {
    return (SpritehitPixel){sh_max(moves.x, sh_min(0, moves.x + moves.w - 1)),
                            sh_max(moves.y, sh_min(0, moves.y + moves.h - 1))};
}

static void search_among(Search *search, SpritehitRect moves) {
    if (!sh_is_shorter(shortest_of(moves), search->best) || --search->probes_left < 0)
        return;
    SpritehitVector half = {(double)(moves.w - 1) / 2, (double)(moves.h - 1) / 2};
    SpritehitVector middle = {(double)moves.x + half.x, (double)moves.y + half.y};
    if (moves.w == 1 && moves.h == 1) {
        if (!collides_after(search, middle))
            search->best = (SpritehitPixel){moves.x, moves.y};
        return;
    }
    if (sh_pair_is_stuck(search->pair, middle, sh_length(half)))
        return;
    SpritehitRect halves[2];
    sh_rect_halve(moves, moves.w > moves.h, 1, halves);
    bool nearer = sh_is_shorter(shortest_of(halves[1]), shortest_of(halves[0]));
    search_among(search, halves[nearer]);
    search_among(search, halves[!nearer]);
}

SpritehitStatus sh_solids_push(const ShPair *pair, const ShSprite *a, const ShSprite *b,
                               SpritehitPixel *push) {
    Search search = {pair, a, b, .probes_left = SPRITEHIT_MAX_MEASURED / 4};
    /* Taking it clear of the other's box is sure to free it, and for two boxes is the answer. */
    ShExtent offsets =
        sh_extent_grow(sh_extent_subtract(sh_sprite_world_extent(b), sh_sprite_world_extent(a)),
                       SH_EDGE_THICKNESS);
    const SpritehitPixel ways[4] = {{0, (int64_t)floor(offsets.y0)},
                                    {(int64_t)floor(offsets.x0), 0},
                                    {(int64_t)ceil(offsets.x1), 0},
                                    {0, (int64_t)ceil(offsets.y1)}};
    *push = ways[0];
    for (int i = 1; i < 4; i++)
        *push = sh_is_shorter(ways[i], *push) ? ways[i] : *push;
    int64_t longest = sh_max(push->x + push->y, -(push->x + push->y));
    for (int64_t radius = sh_min(4, longest);; radius = sh_min(4 * radius, longest)) {
        SpritehitPixel none = radius == longest ? *push : (SpritehitPixel){1, radius};
        search.best = none;
        search_among(&search, sh_rect_grow((SpritehitRect){0, 0, 1, 1}, radius));
        if (radius == longest || sh_is_shorter(search.best, none) || search.probes_left < 0)
            break;
    }
    *push = search.best;
    return search.probes_left < 0 ? SPRITEHIT_TOO_LARGE_TO_MEASURE : SPRITEHIT_OK;
}

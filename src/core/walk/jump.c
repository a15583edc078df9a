#include "core/walk/jump.h"

#include <stdlib.h>

/* A flight is followed in steps of at most this share of its distance, and is generous by
 * one step. */
enum { STEPS_IN_A_JUMP = 20 };
/* From a ladder, a jump is tried at so many places within the height of one. */
enum { TAKE_OFFS_IN_A_HEIGHT = 8 };

/* Places of one row, and how many rows the body has fallen to get there. The fewer, the slower it
 * falls. */
typedef struct Piece {
    int32_t x0, x1, y, fallen;
} Piece;

typedef struct Pieces {
    Piece *items;
    size_t count, room;
} Pieces;

typedef struct Flight {
    const ShArea *free;
    ShJump jump;
    double ticks_in_a_step;
    Pieces origins;     /* of the falls */
    Pieces front, next; /* each from left to right, and without overlaps */
    Pieces tail;
    bool has_failed;
} Flight;

static void add(Flight *flight, Pieces *pieces, Piece piece) {
    if (sh_make_room(&pieces->items, pieces->count, &pieces->room, sizeof piece))
        pieces->items[pieces->count++] = piece;
    else
        flight->has_failed = true;
}

static void append_to_next(Flight *flight, int32_t x0, int32_t x1, int32_t fallen) {
    Piece *last = flight->next.count ? &flight->next.items[flight->next.count - 1] : NULL;
    if (x0 >= x1)
        return;
    if (last && last->x1 == x0 && last->fallen == fallen)
        last->x1 = x1;
    else
        add(flight, &flight->next, (Piece){x0, x1, .fallen = fallen});
}

/* Where two pieces overlap, the one that has fallen less can do all that the other can. */
static void paint(Flight *flight, Piece piece) {
    Pieces *next = &flight->next;
    size_t first = next->count;
    while (first && next->items[first - 1].x1 > piece.x0)
        first--;
    flight->tail.count = 0;
    for (size_t i = first; i < next->count; i++)
        add(flight, &flight->tail, next->items[i]);
    next->count = first;
    int32_t x = piece.x0;
    for (size_t i = 0; i < flight->tail.count; i++) {
        Piece old = flight->tail.items[i];
        append_to_next(flight, x, (int32_t)sh_min(old.x0, piece.x1), piece.fallen);
        append_to_next(flight, old.x0, (int32_t)sh_min(old.x1, piece.x0), old.fallen);
        append_to_next(flight, (int32_t)sh_max(old.x0, piece.x0), (int32_t)sh_min(old.x1, piece.x1),
                       (int32_t)sh_min(old.fallen, piece.fallen));
        append_to_next(flight, (int32_t)sh_max(old.x0, piece.x1), old.x1, old.fallen);
        x = (int32_t)sh_max(x, old.x1);
    }
    append_to_next(flight, x, piece.x1, piece.fallen);
}

static void take_next(Flight *flight) {
    Pieces old = flight->front;
    flight->front = flight->next;
    flight->next = old;
    flight->next.count = 0;
}

/* Lets the piece into each free span of the stripe that it meets, and spreads it there. */
static void enter(Flight *flight, const ShStripe *stripe, Piece piece, int64_t spread) {
    const ShArea *area = flight->free;
    for (uint32_t i = sh_stripe_span_from(area, stripe, piece.x0);
         i < stripe->end && area->spans[i].x0 < piece.x1; i++)
        paint(flight, (Piece){(int32_t)sh_max(area->spans[i].x0, piece.x0 - spread),
                              (int32_t)sh_min(area->spans[i].x1, piece.x1 + spread),
                              .fallen = piece.fallen});
}

static const ShStripe *stripe_at(const ShArea *area, int64_t y) {
    size_t index = sh_area_stripe_from(area, y);
    return index < area->stripe_count && area->stripes[index].y0 <= y ? &area->stripes[index]
                                                                      : NULL;
}

/* When it leaves the last of so many rows. The body is in a row while it is within half a pixel of
 * it. */
static double ticks_to_rise(ShJump jump, int64_t rows) {
    double share = sh_least(1, sh_most(0, ((double)rows - 0.5) / jump.height));
    return jump.distance / 2 * (1 - sqrt(1 - share));
}

/* It never falls faster than it takes off. */
static double ticks_to_fall(ShJump jump, int64_t rows) {
    double share = sh_most(0, ((double)rows - 0.5) / jump.height);
    return jump.distance / 2 * (share <= 1 ? sqrt(share) : (1 + share) / 2);
}

static int64_t rows_in_a_rising_step(const Flight *flight, int64_t risen) {
    double left =
        sh_most(0, 1 - 2 * (ticks_to_rise(flight->jump, risen) + flight->ticks_in_a_step) /
                           flight->jump.distance);
    return sh_max(1, (int64_t)(flight->jump.height * (1 - left * left)) - risen);
}

static int64_t rows_in_a_falling_step(const Flight *flight, int64_t fallen) {
    double time =
        2 * (ticks_to_fall(flight->jump, fallen) + flight->ticks_in_a_step) / flight->jump.distance;
    return sh_max(1, (int64_t)(flight->jump.height * (time <= 1 ? time * time : 2 * time - 1)) -
                         fallen);
}

static void add_origins(Flight *flight, int64_t y) {
    for (size_t i = 0; i < flight->front.count; i++)
        add(flight, &flight->origins,
            (Piece){flight->front.items[i].x0, flight->front.items[i].x1, .y = (int32_t)y});
}

/* The highest origin gets furthest in the open, and the lowest where a wall has held the
 * body back. */
static void rise(Flight *flight, Piece from) {
    ShJump jump = flight->jump;
    flight->front.count = 0;
    add(flight, &flight->front, from);
    const ShStripe *stripe;
    for (int64_t risen = 0; risen <= jump.height && flight->front.count &&
                            (stripe = stripe_at(flight->free, from.y - risen));) {
        int64_t y = from.y - risen;
        int64_t rows = sh_min(sh_min(y - stripe->y0 + 1, jump.height + 1 - risen),
                              rows_in_a_rising_step(flight, risen));
        int64_t spread =
            (int64_t)(ceil(ticks_to_rise(jump, risen + rows)) - ceil(ticks_to_rise(jump, risen)));
        for (size_t i = 0; i < flight->front.count; i++)
            enter(flight, stripe, flight->front.items[i], spread);
        take_next(flight);
        add_origins(flight, y);
        if (rows > 1)
            add_origins(flight, y - rows + 1);
        risen += rows;
    }
}

static int by_row_and_column(const void *first, const void *second) {
    const Piece *a = first;
    const Piece *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x0 > b->x0) - (a->x0 < b->x0);
}

/* Merges the origins of this row into the front, and returns the first origin that lies lower. */
static size_t take_origins(Flight *flight, size_t first, int64_t y) {
    const Pieces *origins = &flight->origins;
    size_t end = first;
    while (end < origins->count && origins->items[end].y == y)
        end++;
    if (end == first)
        return end;
    for (size_t at = 0; at < flight->front.count || first < end;) {
        bool takes_an_origin =
            at == flight->front.count ||
            (first < end && origins->items[first].x0 < flight->front.items[at].x0);
        paint(flight, takes_an_origin ? origins->items[first++] : flight->front.items[at++]);
    }
    take_next(flight);
    return end;
}

/* All that fall at full speed are alike, so their pixels are counted from the top of the level. */
static void fall_through(Flight *flight, const ShStripe *stripe, int64_t y, int64_t rows) {
    ShJump jump = flight->jump;
    double ticks_in_a_row = jump.distance / 4 / jump.height;
    int64_t at_full_speed =
        (int64_t)(ceil((double)(y + rows) * ticks_in_a_row) - ceil((double)y * ticks_in_a_row));
    for (size_t i = 0; i < flight->front.count; i++) {
        Piece piece = flight->front.items[i];
        int64_t spread = piece.fallen > jump.height
                             ? at_full_speed
                             : (int64_t)(ceil(ticks_to_fall(jump, piece.fallen + rows)) -
                                         ceil(ticks_to_fall(jump, piece.fallen)));
        piece.fallen = (int32_t)sh_min(piece.fallen + rows, jump.height + 1);
        enter(flight, stripe, piece, spread);
    }
    take_next(flight);
}

static int64_t least_fallen(const Pieces *front) {
    int64_t least = INT32_MAX;
    for (size_t i = 0; i < front->count; i++)
        least = sh_min(least, front->items[i].fallen);
    return least;
}

/* One sweep from the top down serves all the falls. */
static SpritehitStatus fall(Flight *flight, ShArea *air) {
    const Pieces *origins = &flight->origins;
    if (origins->count)
        qsort(origins->items, origins->count, sizeof *origins->items, by_row_and_column);
    SpritehitStatus status = SPRITEHIT_OK;
    flight->front.count = 0;
    int64_t y = 0;
    for (size_t origin = 0;
         !status && !flight->has_failed && (flight->front.count || origin < origins->count);) {
        y = flight->front.count ? y : origins->items[origin].y;
        origin = take_origins(flight, origin, y);
        const ShStripe *stripe = stripe_at(flight->free, y);
        if (!stripe) {
            flight->front.count = 0;
            continue;
        }
        int64_t end =
            sh_min(stripe->y1, y + rows_in_a_falling_step(flight, least_fallen(&flight->front)));
        end = origin < origins->count ? sh_min(end, origins->items[origin].y) : end;
        fall_through(flight, stripe, y, end - y);
        for (size_t i = 0; !status && i < flight->front.count; i++)
            status = sh_area_add_span(air, flight->front.items[i].x0, flight->front.items[i].x1);
        status = status ? status : sh_area_end_stripe(air, (int32_t)y, (int32_t)end);
        y = end;
    }
    return flight->has_failed ? SPRITEHIT_NO_MEMORY : status;
}

static void leave_row(Flight *flight, SpritehitRect from, int64_t y, bool jumps) {
    Piece row = {(int32_t)from.x, (int32_t)(from.x + from.w), .y = (int32_t)y};
    if (jumps)
        rise(flight, row);
    else
        add(flight, &flight->origins, row);
}

static SpritehitStatus fly(ShArea *air, const ShArea *free_places, ShJump jump,
                           const SpritehitRect *from, size_t count, bool jumps) {
    Flight flight = {free_places, jump,
                     .ticks_in_a_step = sh_most(1, jump.distance / STEPS_IN_A_JUMP)};
    int64_t rows_apart = sh_max(1, jump.height / TAKE_OFFS_IN_A_HEIGHT);
    for (const SpritehitRect *each = from; each < from + count; each++) {
        int64_t last = each->y + each->h - 1;
        for (int64_t y = each->y; y < last; y += rows_apart)
            leave_row(&flight, *each, y, jumps);
        leave_row(&flight, *each, last, jumps);
    }
    SpritehitStatus status = fall(&flight, air);
    free(flight.origins.items);
    free(flight.front.items);
    free(flight.next.items);
    free(flight.tail.items);
    return status;
}

SpritehitStatus sh_jump_from(ShArea *air, const ShArea *free, ShJump jump,
                             const SpritehitRect *from, size_t count) {
    return fly(air, free, jump, from, count, true);
}

SpritehitStatus sh_fall_from(ShArea *air, const ShArea *free, ShJump jump,
                             const SpritehitRect *from, size_t count) {
    return fly(air, free, jump, from, count, false);
}

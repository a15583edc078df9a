/* A sweep from the top down. It stops only at the rows in which some stamp changes. */
#include "core/walk/stamps.h"

#include <stdlib.h>

#define MOST_STEPS (INT64_C(1) << 29)

void sh_stamps_add(ShStamps *stamps, SpritehitRect box, const ShArea *pattern) {
    if (stamps->status || !box.w)
        return;
    ShStamp stamp = {(int32_t)box.x, (int32_t)box.y, (int32_t)(box.x + box.w),
                     (int32_t)(box.y + box.h), pattern};
    /* The solid cells of a row come one after the other, and make one stamp. */
    ShStamp *last = stamps->count ? &stamps->items[stamps->count - 1] : NULL;
    if (last && !last->pattern && !pattern && last->y0 == stamp.y0 && last->y1 == stamp.y1 &&
        stamp.x0 >= last->x0 && stamp.x0 <= last->x1)
        last->x1 = (int32_t)sh_max(last->x1, stamp.x1);
    else if (stamps->count == SH_MOST_WALL_PIECES)
        stamps->status = SPRITEHIT_TOO_INTRICATE;
    else if (sh_make_room(&stamps->items, stamps->count, &stamps->room, sizeof stamp))
        stamps->items[stamps->count++] = stamp;
    else
        stamps->status = SPRITEHIT_NO_MEMORY;
}

void sh_stamps_add_sums(ShStamps *stamps, const ShArea *area, SpritehitRect rect) {
    for (size_t i = 0; !stamps->status && i < area->stripe_count; i++) {
        for (uint32_t k = area->stripes[i].first; k < area->stripes[i].end; k++) {
            SpritehitRect own = sh_span_rect(&area->stripes[i], area->spans[k]);
            sh_stamps_add(stamps,
                          (SpritehitRect){own.x + rect.x, own.y + rect.y, own.w + rect.w - 1,
                                          own.h + rect.h - 1},
                          NULL);
        }
    }
}

/* A stamp that the sweep is passing, and the stripe of its pattern that it has got to. */
typedef struct Active {
    ShStamp stamp;
    size_t stripe;
} Active;

typedef struct Sweep {
    const ShStamps *stamps;
    size_t next;    /* the first stamp that it has not reached */
    Active *active; /* from left to right */
    size_t active_count, active_room;
    ShSpan *row;
    size_t row_count, row_room;
    int64_t steps;
} Sweep;

static int by_corner(const void *first, const void *second) {
    const ShStamp *a = first;
    const ShStamp *b = second;
    if (a->y0 != b->y0)
        return a->y0 < b->y0 ? -1 : 1;
    return (a->x0 > b->x0) - (a->x0 < b->x0);
}

static int by_start(const void *first, const void *second) {
    const ShSpan *a = first;
    const ShSpan *b = second;
    return (a->x0 > b->x0) - (a->x0 < b->x0);
}

/* Merges the stamps that start in this row into the active ones, from the back. */
static bool admit(Sweep *sweep, int32_t y) {
    const ShStamp *items = sweep->stamps->items;
    size_t first = sweep->next;
    while (sweep->next < sweep->stamps->count && items[sweep->next].y0 == y)
        sweep->next++;
    size_t old = sweep->active_count;
    size_t to = sweep->active_count += sweep->next - first;
    while (sweep->active_room < to)
        if (!sh_make_room(&sweep->active, sweep->active_room, &sweep->active_room, sizeof(Active)))
            return false;
    for (size_t from = sweep->next; from > first;) {
        if (old && sweep->active[old - 1].stamp.x0 > items[from - 1].x0)
            sweep->active[--to] = sweep->active[--old];
        else
            sweep->active[--to] = (Active){items[--from], 0};
    }
    return true;
}

static bool add_to_row(Sweep *sweep, ShSpan span) {
    ShSpan *last = sweep->row_count ? &sweep->row[sweep->row_count - 1] : NULL;
    if (last && span.x0 <= last->x1 && span.x1 >= last->x0) {
        *last = (ShSpan){(int32_t)sh_min(last->x0, span.x0), (int32_t)sh_max(last->x1, span.x1)};
        return true;
    }
    if (sweep->row_count == sweep->row_room &&
        !sh_make_room(&sweep->row, sweep->row_count, &sweep->row_room, sizeof span))
        return false;
    sweep->row[sweep->row_count++] = span;
    return true;
}

/* Adds the stamp's spans in this row, and lowers `until` to the row in which they change. */
static bool add_stamp(Sweep *sweep, Active *active, int32_t y, int32_t *until) {
    const ShStamp *stamp = &active->stamp;
    if (!stamp->pattern) {
        *until = (int32_t)sh_min(*until, stamp->y1);
        return add_to_row(sweep, (ShSpan){stamp->x0, stamp->x1});
    }
    const ShStripe *stripe = &stamp->pattern->stripes[active->stripe];
    for (; stamp->y0 + stripe->y1 <= y; stripe++)
        active->stripe++;
    bool has_begun = stamp->y0 + stripe->y0 <= y;
    *until = (int32_t)sh_min(*until, stamp->y0 + (has_begun ? stripe->y1 : stripe->y0));
    sweep->steps += stripe->end - stripe->first;
    for (uint32_t i = stripe->first; has_begun && i < stripe->end; i++) {
        ShSpan span = stamp->pattern->spans[i];
        if (!add_to_row(sweep, (ShSpan){stamp->x0 + span.x0, stamp->x0 + span.x1}))
            return false;
    }
    return true;
}

static bool gather_row(Sweep *sweep, int32_t y, int32_t *until) {
    size_t kept = 0;
    sweep->row_count = 0;
    sweep->steps += (int64_t)sweep->active_count;
    for (size_t i = 0; i < sweep->active_count; i++) {
        if (sweep->active[i].stamp.y1 <= y)
            continue;
        sweep->active[kept] = sweep->active[i];
        if (!add_stamp(sweep, &sweep->active[kept++], y, until))
            return false;
    }
    sweep->active_count = kept;
    return true;
}

/* The stamps are in order, so their spans nearly are. Only wide patterns need a real sort. */
static void sort_row(Sweep *sweep) {
    ShSpan *row = sweep->row;
    size_t shifts = 0;
    for (size_t i = 1; i < sweep->row_count; i++) {
        ShSpan span = row[i];
        size_t at = i;
        for (; at && row[at - 1].x0 > span.x0; at--)
            row[at] = row[at - 1];
        row[at] = span;
        if ((shifts += i - at) > 8 * sweep->row_count) {
            sweep->steps += 16 * (int64_t)sweep->row_count;
            qsort(row, sweep->row_count, sizeof *row, by_start);
            return;
        }
    }
}

static SpritehitStatus add_stripe(Sweep *sweep, SpritehitRect rows, ShArea *area) {
    SpritehitStatus status = SPRITEHIT_OK;
    sort_row(sweep);
    for (size_t i = 0; !status && i < sweep->row_count; i++)
        status = sh_area_add_span(area, (int32_t)sh_max(sweep->row[i].x0, rows.x),
                                  (int32_t)sh_min(sweep->row[i].x1, rows.x + rows.w));
    return status ? status : sh_area_end_stripe(area, (int32_t)rows.y, (int32_t)(rows.y + rows.h));
}

static SpritehitStatus sweep_down(Sweep *sweep, SpritehitRect clip, ShArea *area) {
    const ShStamps *stamps = sweep->stamps;
    SpritehitStatus status = SPRITEHIT_OK;
    for (int32_t y = stamps->items[0].y0, until; !status && y < clip.y + clip.h; y = until) {
        if (!admit(sweep, y))
            return SPRITEHIT_NO_MEMORY;
        until = sweep->next < stamps->count ? stamps->items[sweep->next].y0 : INT32_MAX;
        if (!gather_row(sweep, y, &until))
            return SPRITEHIT_NO_MEMORY;
        SpritehitRect rows = sh_rect_meet(clip, sh_rect_between(clip.x, y, clip.x + clip.w, until));
        if (sweep->steps > MOST_STEPS)
            return SPRITEHIT_TOO_INTRICATE;
        if (rows.w)
            status = add_stripe(sweep, rows, area);
    }
    return status;
}

SpritehitStatus sh_stamps_unite(ShStamps *stamps, SpritehitRect clip, ShArea *area) {
    SpritehitStatus status = stamps->status;
    if (!status && stamps->count) {
        size_t sorted = 1;
        while (sorted < stamps->count &&
               by_corner(&stamps->items[sorted - 1], &stamps->items[sorted]) <= 0)
            sorted++;
        if (sorted < stamps->count)
            qsort(stamps->items, stamps->count, sizeof(ShStamp), by_corner);
        Sweep sweep = {.stamps = stamps};
        status = sweep_down(&sweep, clip, area);
        free(sweep.active);
        free(sweep.row);
    }
    free(stamps->items);
    *stamps = (ShStamps){0};
    return status;
}

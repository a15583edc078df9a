#include "core/walk/tour.h"

#include "core/walk/stamps.h"

#include <stdlib.h>

SpritehitStatus sh_course_finish(ShCourse *course) {
    SpritehitRegions *ledges = &course->ledges;
    const ShArea *area = &ledges->area;
    /* The steps of a slope meet at their corners. */
    SpritehitStatus status = sh_regions_find(ledges, true);
    if (status)
        return status;
    course->rects = calloc(area->span_count + 1, sizeof *course->rects);
    course->first_rect = calloc((size_t)ledges->count + 2, sizeof *course->first_rect);
    if (!course->rects || !course->first_rect)
        return SPRITEHIT_NO_MEMORY;
    /* Each count starts two items late. It is then summed into the start of its ledge, which
     * filling moves to its end. */
    uint32_t *starts = course->first_rect;
    for (size_t span = 0; span < area->span_count; span++)
        starts[ledges->of_span[span] + 2]++;
    for (uint32_t i = 2; i <= ledges->count; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < area->stripe_count; i++)
        for (uint32_t span = area->stripes[i].first; span < area->stripes[i].end; span++)
            course->rects[starts[ledges->of_span[span] + 1]++] =
                sh_span_rect(&area->stripes[i], area->spans[span]);
    return SPRITEHIT_OK;
}

void sh_course_free(ShCourse *course) {
    sh_area_free(&course->free);
    sh_area_free(&course->fatal);
    sh_regions_clear(&course->ledges);
    free(course->rects);
    free(course->first_rect);
}

typedef struct Search {
    ShTour *tour;
    uint32_t *queue;
    size_t queued;
    uint32_t leg;
    bool has_failed;
} Search;

static void land(void *context, uint32_t span, SpritehitRect shared) {
    (void)shared;
    Search *search = context;
    uint32_t ledge = search->tour->course->ledges.of_span[span];
    ShLeg *from = &search->tour->legs[search->leg];
    ShLeg *to = &search->tour->legs[ledge];
    if (ledge == search->leg || to->last_seen_by == search->leg + 1)
        return;
    to->last_seen_by = search->leg + 1;
    if (sh_make_room(&from->landings, from->landing_count, &from->landing_room, sizeof ledge))
        from->landings[from->landing_count++] = ledge;
    else
        search->has_failed = true;
    if (to->is_taken)
        return;
    to->is_taken = true;
    to->came_from = search->leg;
    search->queue[search->queued++] = ledge;
}

static SpritehitStatus fall_from_start(const ShTour *tour, const ShArea *start, ShArea *air) {
    SpritehitRect *rects = calloc(start->span_count + 1, sizeof *rects);
    if (!rects)
        return SPRITEHIT_NO_MEMORY;
    for (size_t i = 0; i < start->stripe_count; i++)
        for (uint32_t span = start->stripes[i].first; span < start->stripes[i].end; span++)
            rects[span] = sh_span_rect(&start->stripes[i], start->spans[span]);
    SpritehitStatus status =
        sh_fall_from(air, &tour->course->free, tour->jump, rects, start->span_count);
    free(rects);
    return status;
}

SpritehitStatus sh_tour_take(ShTour *tour, const ShCourse *course, ShJump jump,
                             const ShArea *starts, size_t start_count) {
    uint32_t ledges = course->ledges.count;
    size_t count = ledges + start_count;
    *tour = (ShTour){course, jump, .legs = calloc(count + 1, sizeof *tour->legs)};
    Search search = {tour, .queue = calloc(count + 1, sizeof *search.queue)};
    SpritehitStatus status = tour->legs && search.queue ? SPRITEHIT_OK : SPRITEHIT_NO_MEMORY;
    tour->leg_count = status ? 0 : count;
    for (size_t leg = ledges; leg < tour->leg_count; leg++) {
        tour->legs[leg] = (ShLeg){true, .came_from = SH_NO_LEG};
        search.queue[search.queued++] = (uint32_t)leg;
    }
    size_t spans = 0;
    for (size_t next = 0; !status && next < search.queued; next++) {
        uint32_t leg = search.leg = search.queue[next];
        ShArea *air = &tour->legs[leg].air;
        const uint32_t *first = &course->first_rect[leg < ledges ? leg : 0];
        status = leg < ledges ? sh_jump_from(air, &course->free, jump, course->rects + first[0],
                                             first[1] - first[0])
                              : fall_from_start(tour, &starts[leg - ledges], air);
        if (!status)
            sh_area_visit_shared(&course->ledges.area, air, land, &search);
        spans += air->span_count;
        if (!status && (search.has_failed || spans > SPRITEHIT_MAX_RUNS))
            status = search.has_failed ? SPRITEHIT_NO_MEMORY : SPRITEHIT_TOO_INTRICATE;
    }
    free(search.queue);
    return status;
}

SpritehitStatus sh_tour_area(const ShTour *tour, ShArea *reached) {
    ShStamps stamps = {0};
    for (size_t i = 0; i < tour->leg_count; i++)
        sh_stamps_add_sums(&stamps, &tour->legs[i].air, (SpritehitRect){0, 0, 1, 1});
    return sh_stamps_unite(&stamps, sh_area_bounds(&tour->course->free), reached);
}

void sh_tour_free(ShTour *tour) {
    for (size_t i = 0; i < tour->leg_count; i++) {
        sh_area_free(&tour->legs[i].air);
        free(tour->legs[i].landings);
    }
    free(tour->legs);
    *tour = (ShTour){0};
}

/* Draws the route of a jumping body, with an arc for each jump. */
#include "rule/walk/findings.h"
#include "rule/walk/leaps.h"

typedef struct Route {
    Painter *painter;
    const Leaps *leaps;
    SpritehitVector to_centre;
} Route;

static int64_t clamp(int64_t value, int64_t first, int64_t count) {
    return sh_max(first, sh_min(value, first + count - 1));
}

/* The place of the ledge that is nearest to another. */
static SpritehitPixel nearest_on(const ShCourse *course, int64_t ledge, SpritehitPixel to) {
    SpritehitPixel best = to;
    int64_t least = INT64_MAX;
    for (uint32_t i = course->first_rect[ledge]; i < course->first_rect[ledge + 1]; i++) {
        SpritehitRect rect = course->rects[i];
        SpritehitPixel at = {clamp(to.x, rect.x, rect.w), clamp(to.y, rect.y, rect.h)};
        if (llabs(at.x - to.x) + llabs(at.y - to.y) < least) {
            least = llabs(at.x - to.x) + llabs(at.y - to.y);
            best = at;
        }
    }
    return best;
}

static SpritehitVector centre_at(const Route *route, SpritehitPixel place) {
    return sh_plus(route->to_centre, (SpritehitVector){(double)place.x, (double)place.y});
}

/* A parabola whose top lies `rise` above its start, and no lower than its end. */
static void draw_arc(const Route *route, SpritehitPixel from, SpritehitPixel to, double rise) {
    enum { POINTS = 17 };
    SpritehitVector points[POINTS];
    SpritehitVector start = centre_at(route, from);
    double up = sqrt(sh_most(rise, sh_most(0, (double)(from.y - to.y))));
    double down = sqrt(sh_most(0, up * up + (double)(to.y - from.y)));
    for (int i = 0; i < POINTS; i++) {
        double share = (double)i / (POINTS - 1);
        double from_the_top = share * (up + down) - up;
        points[i] = (SpritehitVector){start.x + share * (double)(to.x - from.x),
                                      start.y - up * up + from_the_top * from_the_top};
    }
    route->painter->trace(route->painter, points, POINTS, false);
}

/* The body leaves a ledge a little before its end, and rises as far as the way needs. */
static SpritehitPixel draw_jump(const Route *route, int64_t ledge, SpritehitPixel to) {
    ShJump jump = route->leaps->tour.jump;
    SpritehitPixel from = nearest_on(&route->leaps->course, ledge, to);
    if (to.y < from.y && llabs(to.x - from.x) < jump.distance / 4) {
        int64_t back = (int64_t)(jump.distance / 4) * (from.x <= to.x ? -1 : 1);
        from = nearest_on(&route->leaps->course, ledge, (SpritehitPixel){from.x + back, from.y});
    }
    double across = (double)llabs(to.x - from.x) / jump.distance;
    double over = jump.height * across * across;
    draw_arc(route, from, to, sh_least(jump.height, sh_most(0, (double)(from.y - to.y)) + over));
    return from;
}

/* The leg that stands at the place, or else the one that gets there after the fewest jumps. */
static int64_t leg_to(const Leaps *leaps, SpritehitPixel place) {
    const ShTour *tour = &leaps->tour;
    uint32_t span;
    if (sh_area_find(&leaps->course.ledges.area, place.x, place.y, &span) &&
        tour->legs[leaps->course.ledges.of_span[span]].is_taken)
        return leaps->course.ledges.of_span[span];
    int64_t best = SH_NO_LEG;
    size_t fewest = SIZE_MAX;
    for (size_t leg = 0; leg < tour->leg_count; leg++) {
        if (!sh_area_find(&tour->legs[leg].air, place.x, place.y, &span))
            continue;
        size_t jumps = 0;
        for (int64_t at = (int64_t)leg; at != SH_NO_LEG; at = tour->legs[at].came_from)
            jumps++;
        best = jumps < fewest ? (int64_t)leg : best;
        fewest = jumps < fewest ? jumps : fewest;
    }
    return best;
}

void draw_route(Painter *painter, const Walk *walk, SpritehitPixel end) {
    const Leaps *leaps = walk->leaps;
    const Route route = {painter, leaps, sh_extent_centre(sh_extent_of(walk->body_box))};
    int64_t ledges = leaps->course.ledges.count;
    int64_t leg = leg_to(leaps, end);
    SpritehitPixel at = leg != SH_NO_LEG && leg < ledges ? draw_jump(&route, leg, end) : end;
    while (leg != SH_NO_LEG && leg < ledges) {
        int64_t earlier = leaps->tour.legs[leg].came_from;
        SpritehitPixel near;
        if (earlier < ledges) {
            near = nearest_on(&leaps->course, earlier, at);
        } else {
            SpritehitRect start = sh_area_bounds(&leaps->starts.items[earlier - ledges]);
            near = (SpritehitPixel){start.x + start.w / 2, start.y + start.h - 1};
        }
        SpritehitPixel landing = nearest_on(&leaps->course, leg, near);
        draw_way_within(painter, walk, &leaps->course.ledges.area, landing, at);
        if (earlier < ledges)
            at = draw_jump(&route, earlier, landing);
        else
            draw_arc(&route, near, landing, 0);
        leg = earlier;
    }
}

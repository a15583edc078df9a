#include "core/motion.h"

#include "core/matrix.h"
#include <stdlib.h>
#include <string.h>

struct SpritehitPath {
    size_t count;
    bool whole; /* at every step */
    /* A tree over the waypoints, for any stretch in log time: node i joins 2i and 2i + 1. */
    ShExtent *ranges;
    SpritehitWaypoint waypoints[];
};

/* Small enough that no offset within the step limit overflows. */
static bool is_sane(SpritehitVector vector) {
    return fabs(vector.x) <= 0x1p53 && fabs(vector.y) <= 0x1p53;
}

static bool stays_whole(const SpritehitWaypoint *waypoints, size_t count) {
    for (const SpritehitWaypoint *to = waypoints + 1; to < waypoints + count; to++) {
        SpritehitVector way = sh_minus(to->offset, to[-1].offset);
        double steps = to->step - to[-1].step;
        if ((way.x != 0 || way.y != 0) &&
            !(sh_is_whole((SpritehitVector){to->step, steps}) &&
              sh_is_whole((SpritehitVector){way.x / steps, way.y / steps})))
            return false;
    }
    return sh_is_whole(waypoints->offset);
}

SpritehitStatus spritehit_path_new(const SpritehitWaypoint *waypoints, size_t count,
                                   SpritehitPath **made) {
    *made = NULL;
    for (size_t i = 0; i < count; i++)
        if (!is_sane(waypoints[i].offset) || !isfinite(waypoints[i].step) ||
            (i && waypoints[i].step <= waypoints[i - 1].step))
            return SPRITEHIT_INVALID;
    if (!count)
        return SPRITEHIT_INVALID;
    SpritehitPath *path = malloc(sizeof *path + count * (sizeof *waypoints + 2 * sizeof(ShExtent)));
    if (!path)
        return SPRITEHIT_NO_MEMORY;
    path->count = count;
    path->whole = stays_whole(waypoints, count);
    path->ranges = (ShExtent *)(path->waypoints + count);
    memcpy(path->waypoints, waypoints, count * sizeof *waypoints);
    for (size_t i = 0; i < count; i++)
        path->ranges[count + i] = sh_extent_at(waypoints[i].offset);
    for (size_t i = count - 1; i > 0; i--)
        path->ranges[i] = sh_extent_join(path->ranges[2 * i], path->ranges[2 * i + 1]);
    *made = path;
    return SPRITEHIT_OK;
}

void spritehit_path_free(SpritehitPath *path) {
    free(path);
}

/* How many waypoints lie at or before the step. */
static size_t waypoints_passed(const SpritehitPath *path, int32_t step) {
    size_t low = 0;
    for (size_t high = path->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (path->waypoints[middle].step <= step)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static SpritehitVector path_offset(const SpritehitPath *path, int32_t step) {
    size_t passed = waypoints_passed(path, step);
    if (passed == 0 || passed == path->count)
        return path->waypoints[passed ? passed - 1 : 0].offset;
    const SpritehitWaypoint *from = &path->waypoints[passed - 1];
    const SpritehitWaypoint *to = from + 1;
    double steps = to->step - from->step;
    double taken = step - from->step;
    return (SpritehitVector){from->offset.x + (to->offset.x - from->offset.x) * taken / steps,
                             from->offset.y + (to->offset.y - from->offset.y) * taken / steps};
}

static ShExtent path_range(const SpritehitPath *path, ShSteps steps) {
    ShExtent range = sh_extent_join(sh_extent_at(path_offset(path, steps.first)),
                                    sh_extent_at(path_offset(path, steps.last)));
    size_t low = path->count + waypoints_passed(path, steps.first);
    size_t high = path->count + waypoints_passed(path, steps.last);
    for (; low < high; low /= 2, high /= 2) {
        if (low % 2)
            range = sh_extent_join(range, path->ranges[low++]);
        if (high % 2)
            range = sh_extent_join(range, path->ranges[--high]);
    }
    return range;
}

enum { MOTION_COOKIE = 0x53484d31 };

SpritehitMotion spritehit_default_motion(void) {
    return (SpritehitMotion){.end = INT32_MAX, .cookie = MOTION_COOKIE};
}

bool sh_motion_is_valid(const SpritehitMotion *motion) {
    return is_sane(motion->velocity) && is_sane(motion->accel) && motion->start >= 0;
}

bool sh_motion_is_whole(const SpritehitMotion *motion) {
    return motion->path ? motion->path->whole
                        : sh_is_whole(motion->velocity) && sh_is_whole(motion->accel);
}

ShSteps sh_motion_steps(const SpritehitMotion *motion, ShSteps steps) {
    bool endless = !motion->end && motion->cookie != MOTION_COOKIE;
    return (ShSteps){(int32_t)sh_max(steps.first, motion->start),
                     endless ? steps.last : (int32_t)sh_min(steps.last, motion->end)};
}

size_t sh_motion_waypoint_count(const SpritehitMotion *motion) {
    return motion->path ? motion->path->count : 0;
}

static SpritehitVector flight(SpritehitVector velocity, SpritehitVector accel, double age) {
    double gained = age * (age - 1) / 2;
    return (SpritehitVector){age * velocity.x + accel.x * gained,
                             age * velocity.y + accel.y * gained};
}

static ShExtent flight_range(SpritehitVector velocity, SpritehitVector accel, double duration) {
    ShExtent range = sh_extent_join((ShExtent){0}, sh_extent_at(flight(velocity, accel, duration)));
    const double apexes[2] = {accel.x != 0 ? 0.5 - velocity.x / accel.x : 0,
                              accel.y != 0 ? 0.5 - velocity.y / accel.y : 0};
    for (int i = 0; i < 2; i++)
        if (apexes[i] > 0 && apexes[i] < duration)
            range = sh_extent_join(range, sh_extent_at(flight(velocity, accel, apexes[i])));
    return range;
}

static SpritehitVector velocity_at(const SpritehitMotion *motion, int32_t step) {
    double age = step - motion->start;
    return (SpritehitVector){motion->velocity.x + motion->accel.x * age,
                             motion->velocity.y + motion->accel.y * age};
}

SpritehitVector spritehit_motion_offset(const SpritehitMotion *motion, int32_t step) {
    if (motion->path)
        return path_offset(motion->path, step);
    return flight(motion->velocity, motion->accel, (double)step - motion->start);
}

ShExtent sh_motion_range(const SpritehitMotion *motion, ShSteps steps) {
    if (motion->path)
        return path_range(motion->path, steps);
    return sh_extent_add(
        sh_extent_at(spritehit_motion_offset(motion, steps.first)),
        flight_range(velocity_at(motion, steps.first), motion->accel, steps.last - steps.first));
}

ShExtent sh_swept_extent(const SpritehitMover *mover, int32_t last_step) {
    ShSteps steps = sh_motion_steps(&mover->motion, (ShSteps){0, last_step});
    ShExtent box = sh_world_extent(&mover->sprite);
    return steps.first > steps.last ? box
                                    : sh_extent_add(box, sh_motion_range(&mover->motion, steps));
}

ShExtent sh_motion_relative_range(const SpritehitMotion *a, const SpritehitMotion *b,
                                  ShSteps steps) {
    if (a->path || b->path)
        return sh_extent_subtract(sh_motion_range(a, steps), sh_motion_range(b, steps));
    /* The difference of two flights is a flight, so two that travel together stay apart. */
    SpritehitVector a_velocity = velocity_at(a, steps.first);
    SpritehitVector b_velocity = velocity_at(b, steps.first);
    ShExtent start = sh_extent_subtract(sh_extent_at(spritehit_motion_offset(a, steps.first)),
                                        sh_extent_at(spritehit_motion_offset(b, steps.first)));
    return sh_extent_add(
        start,
        flight_range((SpritehitVector){a_velocity.x - b_velocity.x, a_velocity.y - b_velocity.y},
                     (SpritehitVector){a->accel.x - b->accel.x, a->accel.y - b->accel.y},
                     steps.last - steps.first));
}

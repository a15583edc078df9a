/*
 * A tree of boxes in x, y and time. Unlike a grid or a sorted axis it does not mind one sprite
 * that covers all the others, nor all of them in one row.
 */
#include "core/motion.h"
#include "core/sprite.h"

#include <stdlib.h>

enum {
    AXES = 3,
    LEAF_SIZE = 8,
    MAX_LEGS = 32,       /* of a flight; a path gets one more for each LEAF_SIZE waypoints */
    LOPSIDED_DEPTH = 64, /* below this, nodes are halved by count, which bounds the depth */
};

/* Floats, rounded outwards, halve the memory of a million tiles. */
typedef struct Volume {
    float low[AXES], high[AXES];
} Volume;

/* A stretch of one sprite's journey. */
typedef struct Leg {
    Volume volume;
    uint32_t sprite;
} Leg;

typedef struct Node {
    Volume volume;
    size_t first, count; /* its legs; or count is 0, and `first` is the first of two children */
} Node;

struct SpritehitBroadPhase {
    int32_t steps;
    Leg *legs;
    Node *nodes;
    size_t leg_count, leg_capacity, node_count, node_capacity;
};

/* A mover's steps, cut into legs about as long as it is wide. */
typedef struct Journey {
    const SpritehitMotion *motion;
    ShExtent box;
    ShSteps steps;
    int64_t legs;
} Journey;

static Journey plan_journey(const SpritehitMover *mover, int32_t steps) {
    Journey journey = {&mover->motion, sh_world_extent(&mover->sprite),
                       sh_motion_steps(&mover->motion, (ShSteps){0, steps}), 0};
    int64_t duration = (int64_t)journey.steps.last - journey.steps.first;
    journey.legs = duration >= 0;
    if (duration > 1) {
        ShExtent range = sh_motion_range(&mover->motion, journey.steps);
        ShExtent box = journey.box;
        double lengths = (range.x1 - range.x0 + range.y1 - range.y0) /
                         (box.x1 - box.x0 + box.y1 - box.y0 + SH_SNAP_MARGIN);
        int64_t turns = (int64_t)sh_motion_waypoint_count(&mover->motion) / LEAF_SIZE;
        journey.legs = sh_min(duration, 1 + (int64_t)sh_least(lengths, MAX_LEGS - 1) + turns);
    }
    return journey;
}

static float round_outwards(double value, double direction) {
    return (float)(value + direction * fabs(value) * 0x1p-22);
}

/* Each leg ends at the step at which the next begins, so that every slide lies within one. */
static Volume leg_volume(const Journey *journey, int64_t leg, double margin) {
    int64_t duration = (int64_t)journey->steps.last - journey->steps.first;
    ShSteps steps = {(int32_t)(journey->steps.first + duration * leg / journey->legs),
                     (int32_t)(journey->steps.first + duration * (leg + 1) / journey->legs)};
    ShExtent extent = sh_extent_add(journey->box, sh_motion_range(journey->motion, steps));
    margin = sh_least(margin, 0x1p120);
    return (Volume){{round_outwards(extent.x0 - margin, -1), round_outwards(extent.y0 - margin, -1),
                     (float)steps.first},
                    {round_outwards(extent.x1 + margin, 1), round_outwards(extent.y1 + margin, 1),
                     (float)steps.last}};
}

static void include(Volume *volume, int axis, float low, float high) {
    volume->low[axis] = low < volume->low[axis] ? low : volume->low[axis];
    volume->high[axis] = high > volume->high[axis] ? high : volume->high[axis];
}

static float centre(const Leg *leg, int axis) {
    return (leg->volume.low[axis] + leg->volume.high[axis]) / 2;
}

/* Returns the volume round the legs, and the one round their centres. */
static Volume survey(const Leg *legs, size_t count, Volume *centres) {
    Volume volume = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    *centres = volume;
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < AXES; axis++) {
            include(&volume, axis, legs[i].volume.low[axis], legs[i].volume.high[axis]);
            include(centres, axis, centre(&legs[i], axis), centre(&legs[i], axis));
        }
    }
    return volume;
}

/* Parts the legs at the middle of their widest axis, and returns how many come first. */
static size_t partition(Leg *legs, size_t count, const Volume *centres) {
    int axis = 0;
    for (int other = 1; other < AXES; other++)
        if (centres->high[other] - centres->low[other] > centres->high[axis] - centres->low[axis])
            axis = other;
    float middle = (centres->low[axis] + centres->high[axis]) / 2;
    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        Leg leg = legs[i];
        legs[i] = legs[before];
        legs[before] = leg;
        before += centre(&leg, axis) < middle;
    }
    return before && before < count ? before : count / 2;
}

static bool reserve(void **items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity)
        return true;
    void *grown = realloc(*items, (needed + needed / 2) * item_size);
    if (!grown)
        return false;
    *items = grown;
    *capacity = needed + needed / 2;
    return true;
}

static bool add_nodes(SpritehitBroadPhase *tree, size_t count) {
    void *nodes = tree->nodes;
    bool ok = reserve(&nodes, &tree->node_capacity, tree->node_count += count, sizeof(Node));
    tree->nodes = nodes;
    return ok;
}

static bool build(SpritehitBroadPhase *tree, size_t node, size_t first, size_t count, int depth) {
    Volume centres;
    tree->nodes[node] = (Node){survey(tree->legs + first, count, &centres), first, count};
    if (count <= LEAF_SIZE)
        return true;
    size_t before =
        depth < LOPSIDED_DEPTH ? partition(tree->legs + first, count, &centres) : count / 2;
    size_t children = tree->node_count;
    tree->nodes[node].first = children;
    tree->nodes[node].count = 0;
    return add_nodes(tree, 2) && build(tree, children, first, before, depth + 1) &&
           build(tree, children + 1, first + before, count - before, depth + 1);
}

static bool add_journey(SpritehitBroadPhase *tree, const SpritehitMover *mover, uint32_t index) {
    Journey journey = plan_journey(mover, tree->steps);
    void *legs = tree->legs;
    if (!reserve(&legs, &tree->leg_capacity, tree->leg_count + (size_t)journey.legs, sizeof(Leg)))
        return false;
    tree->legs = legs;
    for (int64_t leg = 0; leg < journey.legs; leg++)
        tree->legs[tree->leg_count++] = (Leg){leg_volume(&journey, leg, 0), index};
    return true;
}

SpritehitBroadPhase *spritehit_broad_phase_new(uint32_t count, int32_t steps, SpritehitFetch *fetch,
                                               void *context) {
    SpritehitBroadPhase *tree = calloc(1, sizeof *tree);
    if (!tree)
        return NULL;
    tree->steps = steps;
    bool ok = true;
    for (uint32_t index = 0; ok && index < count; index++) {
        SpritehitMover mover;
        fetch(context, index, &mover);
        ok = add_journey(tree, &mover, index);
    }
    if (ok && (!tree->leg_count || (add_nodes(tree, 1) && build(tree, 0, 0, tree->leg_count, 0))))
        return tree;
    spritehit_broad_phase_free(tree);
    return NULL;
}

void spritehit_broad_phase_free(SpritehitBroadPhase *tree) {
    if (!tree)
        return;
    free(tree->legs);
    free(tree->nodes);
    free(tree);
}

static bool volumes_meet(const Volume *a, const Volume *b) {
    bool meet = true;
    for (int axis = 0; axis < AXES; axis++)
        meet &= (a->low[axis] <= b->high[axis]) & (b->low[axis] <= a->high[axis]);
    return meet;
}

static bool search(const SpritehitBroadPhase *tree, const Node *node, const Volume *volume,
                   SpritehitVisit *visit, void *context) {
    if (!volumes_meet(&node->volume, volume))
        return true;
    if (!node->count)
        return search(tree, &tree->nodes[node->first], volume, visit, context) &&
               search(tree, &tree->nodes[node->first + 1], volume, visit, context);
    const Leg *legs = tree->legs + node->first;
    for (size_t i = 0; i < node->count; i++)
        if (volumes_meet(&legs[i].volume, volume) && !visit(context, legs[i].sprite))
            return false;
    return true;
}

void spritehit_broad_phase_search(const SpritehitBroadPhase *tree, const SpritehitMover *mover,
                                  double clearance, SpritehitVisit *visit, void *context) {
    Journey journey = plan_journey(mover, tree->steps);
    for (int64_t leg = 0; tree->leg_count && leg < journey.legs; leg++) {
        Volume volume = leg_volume(&journey, leg, clearance + SH_SNAP_MARGIN);
        if (!search(tree, tree->nodes, &volume, visit, context))
            return;
    }
}

/* What pictures show of a walk: where the body gets to, and its way to a leak. */
#include "image/private.h"
#include "rule/walk/findings.h"

/* Each way is a search of the whole walk, so only a level's first leaks get one. */
enum { MOST_WAYS = 64, SHADE_ALPHA = 70 };

typedef struct WalkSketch {
    Sketch sketch;
    Walk *walk;
    const ShArea *reached;

    int ways;
} WalkSketch;

static const ShArea *reached_by(const WalkSketch *own) {
    if (!own->reached)
        walk_find_reached(own->walk);
    return own->reached ? own->reached : &own->walk->reached;
}

/* The shade would trace the outline of walls whose art a report must not show. */
static void shade(void *context, Painter *painter) {
    WalkSketch *own = context;
    if (any_mask_is_private())
        return;
    ShStamps stamps = {0};
    ShArea swept = {0};
    sh_stamps_add_sums(&stamps, reached_by(own), own->walk->body_box);
    if (!sh_stamps_unite(
            &stamps, sh_swept_rect(sh_area_bounds(reached_by(own)), own->walk->body_box), &swept))
        painter->tint(painter, &swept, REACHED_COLOUR, SHADE_ALPHA, false);
    sh_area_free(&swept);
}

typedef struct Way {
    SpritehitVector to_centre;
    LIST(SpritehitVector) points;
} Way;

static void go_to(void *context, SpritehitPixel corner) {
    Way *way = context;
    LIST_ADD(&way->points,
             sh_plus(way->to_centre, (SpritehitVector){(double)corner.x, (double)corner.y}));
}

void draw_way_within(Painter *painter, const Walk *walk, const ShArea *area, SpritehitPixel from,
                     SpritehitPixel to) {
    Way way = {.to_centre = sh_extent_centre(sh_extent_of(walk->body_box))};
    if (!sh_area_way(area, from, to, go_to, &way)) {
        go_to(&way, from);
        go_to(&way, to);
    }
    painter->trace(painter, way.points.items, way.points.count, false);
    free(way.points.items);
}

static void draw_way(void *context, Painter *painter, SpritehitRect box) {
    WalkSketch *own = context;
    const Walk *walk = own->walk;
    const ShArea *reached = reached_by(own);
    SpritehitRect body = walk->body_box;
    if (any_mask_is_private() || ++own->ways > MOST_WAYS || !reached->span_count)
        return;
    ShArea leak = {0};
    SpritehitPixel end;
    SpritehitPixel start = {reached->spans->x0, reached->stripes->y0};
    sh_area_of_rect(&leak, (SpritehitRect){box.x - body.x, box.y - body.y, box.w - body.w + 1,
                                           box.h - body.h + 1});
    sh_area_gap(reached, &leak, &end);
    sh_area_free(&leak);
    if (walk->leaps) {
        draw_route(painter, walk, end);
        return;
    }
    if (walk->on_starts.span_count)
        sh_area_gap(reached, &walk->on_starts, &start);
    draw_way_within(painter, walk, reached, start, end);
}

const Sketch *walk_sketch(Stage *stage, Walk *walk, const ShArea *reached) {
    if (!reached && walk->sketch)
        return walk->sketch;
    WalkSketch *own = ARENA_NEW(&stage->arena, WalkSketch, 1);
    *own = (WalkSketch){
        .sketch = {own, shade, reached || walk->leaps ? draw_way : NULL}, walk, reached};

    if (!reached)
        walk->sketch = &own->sketch;
    return &own->sketch;
}

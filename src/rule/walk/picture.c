/* What pictures show of a walk: where the body gets to, and its way to a leak. */
#include "image/private.h"
#include "rule/walk/findings.h"

/* Each way is a search of the whole walk, so only a level's first leaks get one. */
enum { MOST_WAYS = 64, SHADE_ALPHA = 70 };

typedef struct WalkSketch {
    StageGuest guest;
    Sketch sketch;
    Walk *walk;
    const ShArea *reached;
    ShArea swept; /* the pixels that the body's box passes over at those places */
    bool is_swept;
    int ways;
} WalkSketch;

static const ShArea *reached_by(const WalkSketch *own) {
    if (!own->reached)
        walk_find_reached(own->walk);
    return own->reached ? own->reached : &own->walk->reached;
}

static bool is_swept(const void *area, int64_t x, int64_t y) {
    return sh_area_find(area, x, y, &(uint32_t){0});
}

/* The shade would trace the outline of walls whose art a report must not show. */
static void shade(void *context, Panel *panel) {
    WalkSketch *own = context;
    if (any_mask_is_private())
        return;
    if (!own->is_swept) {
        ShStamps stamps = {0};
        sh_stamps_add_sums(&stamps, reached_by(own), own->walk->body_box);
        sh_stamps_unite(&stamps,
                        sh_swept_rect(sh_area_bounds(reached_by(own)), own->walk->body_box),
                        &own->swept);
        own->is_swept = true;
    }
    panel_tint(panel, is_swept, &own->swept, REACHED_COLOUR, SHADE_ALPHA);
}

typedef struct Pen {
    Panel *panel;
    SpritehitVector to_centre, last;
    bool is_down;
} Pen;

static void draw_to(void *context, SpritehitPixel corner) {
    Pen *pen = context;
    SpritehitVector point =
        sh_plus(pen->to_centre, (SpritehitVector){(double)corner.x, (double)corner.y});
    if (pen->is_down)
        panel_trace(pen->panel, (SpritehitVector[]){pen->last, point}, 2, MARK_COLOUR);
    pen->last = point;
    pen->is_down = true;
}

void draw_way_within(Panel *panel, const Walk *walk, const ShArea *area, SpritehitPixel from,
                     SpritehitPixel to) {
    Pen pen = {panel, sh_extent_centre(sh_extent_of(walk->body_box)), .is_down = false};
    if (sh_area_way(area, from, to, draw_to, &pen))
        return;
    draw_to(&pen, from);
    draw_to(&pen, to);
}

static void draw_way(void *context, Panel *panel, SpritehitRect box) {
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
        draw_route(panel, walk, end);
        return;
    }
    if (walk->on_starts.span_count)
        sh_area_gap(reached, &walk->on_starts, &start);
    draw_way_within(panel, walk, reached, start, end);
}

static void free_sketch(StageGuest *guest) {
    sh_area_free(&((WalkSketch *)guest)->swept);
}

const Sketch *walk_sketch(Stage *stage, Walk *walk, const ShArea *reached) {
    if (!reached && walk->sketch)
        return walk->sketch;
    WalkSketch *own = ARENA_NEW(&stage->arena, WalkSketch, 1);
    *own = (WalkSketch){
        .sketch = {own, shade, reached || walk->leaps ? draw_way : NULL}, walk, reached};
    stage_add_guest(stage, &own->guest, free_sketch);
    if (!reached)
        walk->sketch = &own->sketch;
    return &own->sketch;
}

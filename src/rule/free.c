/* For standard checks: each thing of `a` is clear of `b` as a whole, and each zone at least in
 * part. */
#include "rule/advice.h"
#include "rule/body.h"
#include "rule/kinds.h"
#include "rule/walk/places.h"
#include "stage/roles.h"

/* The pixels of `b`, which are found only once some thing needs them. */
typedef struct Walls {
    ShArea pixels;
    bool are_known;
} Walls;

/* Sets how many pixels the thing covers, and how many of those lie in `b`. */
static SpritehitStatus count_pixels(const Body *thing, int64_t *all, int64_t *buried) {
    const RuleCheck *check = thing->search.check;
    Walls *walls = check->state;
    SpritehitStatus status = SPRITEHIT_OK;
    if (!walls->are_known)
        status = pixels_of_selection(check->stage, check->b,
                                     sh_rect_grow(area_round(check->a->extent), 1), &walls->pixels);
    walls->are_known = true;
    ShArea own = {0};
    if (!status)
        status = pixels_of_sprites(check->stage, &thing->parts, &own);
    *all = sh_areas_share(&own, &own);
    *buried = sh_areas_share(&walls->pixels, &own);
    sh_area_free(&own);
    return status;
}

static bool is_clear_enough(Body *thing) {
    const Question *question = thing->question;
    return body_is_free(thing, (SpritehitPixel){0}) || thing->search.unanswered ||
           (question->tolerance > 0 && question->query.clearance == 0 &&
            can_move_clear(&thing->search, &(SpritehitPixel){0}));
}

static void report(Body *thing, bool is_a_zone, int64_t buried) {
    const RuleCheck *check = thing->search.check;
    Subject subject = body_subject(thing);
    FaultRecord fault = {{.kind = &FAULT_RECORD},
                         .mistake = mistake_of_placing(check, subject.thing),
                         .measures[MEASURE_PIXELS] = (double)buried};
    bool can_be_dragged =
        !is_a_zone && !check->home && !scene_layer_of(check->stage->scene, subject.frame.sprite);
    SpritehitPixel move;
    thing->search.is_quiet = true;
    if (can_be_dragged && !rule_check_only_counts(check) &&
        body_take_part(thing, thing->parts.items[0], (SpritehitPixel){0}) &&
        advise_move(&thing->search, &move)) {
        fault.move = move;
        fault.details[0] = pixel_detail(FIELD_PUSH, true, move);
    }
    rule_check_add_fault(check, fault, subject, (Subject){0});
}

static void check_thing(Body *thing) {
    const RuleCheck *check = thing->search.check;
    bool is_a_zone = !check->home && thing_is_a_zone(check->stage, body_subject(thing).thing,
                                                     &thing->parts, body_extent(thing));
    if (!is_a_zone && is_clear_enough(thing))
        return;
    int64_t all = 0;
    int64_t buried = 0;
    bool needs_the_count = is_a_zone || check->stage->run->baseline;
    SpritehitStatus status = needs_the_count ? count_pixels(thing, &all, &buried) : SPRITEHIT_OK;
    if (status)
        walk_fail(check, status);
    else if (!is_a_zone || (all && buried == all))
        report(thing, is_a_zone, buried);
}

void check_free(RuleCheck *check) {
    Walls walls = {0};
    check->state = &walls;
    check->compared = check->b->count;
    if (check->compared)
        each_thing(check, check->question, check_thing);
    sh_area_free(&walls.pixels);
    check->state = NULL;
}

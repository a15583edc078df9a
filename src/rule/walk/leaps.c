#include "rule/walk/leaps.h"

/* What the body gets to with a jump of another height. */
typedef struct Reach {
    int32_t height;
    ShArea area;
} Reach;

static const SpritehitRect ITSELF = {0, 0, 1, 1};
static const SpritehitRect ONE_HIGHER = {0, -1, 1, 1};

static void free_leaps(StageGuest *guest) {
    Leaps *leaps = (Leaps *)guest;
    sh_tour_free(&leaps->tour);
    sh_course_free(&leaps->course);
    sh_area_free(&leaps->standing);
    for (size_t i = 0; i < leaps->starts.count; i++)
        sh_area_free(&leaps->starts.items[i]);
    for (size_t i = 0; i < leaps->reaches.count; i++) {
        sh_area_free(&leaps->reaches.items[i]->area);
        free(leaps->reaches.items[i]);
    }
    free(leaps->starts.items);
    free(leaps->reaches.items);
}

/* Fills an empty area with what the stamps cover of another. */
static SpritehitStatus unite_within(ShStamps *stamps, const ShArea *within, ShArea *area) {
    ShArea all = {0};
    SpritehitStatus status = sh_stamps_unite(stamps, sh_area_bounds(within), &all);
    if (!status)
        status = sh_area_within(area, &all, within);
    sh_area_free(&all);
    return status;
}

/* Fills an empty area with the pixels that have no other on one side: with -1 the top, and with 1
 * the bottom. */
static SpritehitStatus find_rim(const ShArea *pixels, int side, ShArea *rim) {
    ShStamps stamps = {0};
    ShArea inner = {0};
    sh_stamps_add_sums(&stamps, pixels, (SpritehitRect){0, -side, 1, 1});
    SpritehitStatus status = sh_stamps_unite(&stamps, sh_area_bounds(pixels), &inner);
    if (!status)
        status = sh_area_without(rim, pixels, &inner);
    sh_area_free(&inner);
    return status;
}

/* The body is carried where, one pixel lower, its feet would be in the top of a platform. */
static SpritehitStatus add_platforms(ShStamps *standing, const Walk *walk, const RuleCheck *check) {
    ShArea pixels = {0};
    ShArea tops = {0};
    ShArea feet = {0};
    SpritehitStatus status = pixels_of_selection(
        check->stage, check->platforms, sh_swept_rect(walk->range, walk->body_box), &pixels);
    if (!status)
        status = find_rim(&pixels, -1, &tops);
    if (!status)
        status = find_rim(&walk->body, 1, &feet);
    for (size_t i = 0; !status && i < feet.stripe_count; i++) {
        for (uint32_t span = feet.stripes[i].first; span < feet.stripes[i].end; span++) {
            SpritehitRect sole = sh_mirrored_rect(sh_span_rect(&feet.stripes[i], feet.spans[span]));
            sh_stamps_add_sums(standing, &tops, sh_swept_rect(sole, ONE_HIGHER));
        }
    }
    sh_area_free(&pixels);
    sh_area_free(&tops);
    sh_area_free(&feet);
    return status;
}

static SpritehitStatus find_standing(Leaps *leaps, const Walk *walk, const RuleCheck *check) {
    ShStamps stamps = {0};
    sh_stamps_add_sums(&stamps, check->hazards->count ? &walk->in_walls : &walk->blocked,
                       ONE_HIGHER);
    SpritehitStatus status =
        check->platforms->count ? add_platforms(&stamps, walk, check) : SPRITEHIT_OK;
    stamps.status = stamps.status ? stamps.status : status;
    return unite_within(&stamps, &leaps->course.free, &leaps->standing);
}

/* Adds the places within a gap of some others. A few rectangles that hold the circle stand in for
 * it. */
static void add_places_near(ShStamps *stamps, const ShArea *places, double gap) {
    enum { RECTANGLES = 6 };
    const double turn = acos(0) / RECTANGLES;
    for (int i = 0; i < RECTANGLES; i++) {
        int64_t across = (int64_t)(gap * cos(i * turn) + 1e-6) + 1;
        int64_t up = (int64_t)(gap * sin((i + 1) * turn) + 1e-6) + 1;
        sh_stamps_add_sums(stamps, places,
                           (SpritehitRect){-across, -up, 2 * across + 1, 2 * up + 1});
    }
}

static SpritehitStatus add_climb(ShStamps *ledges, const Climb *climb, const Walk *walk,
                                 const RuleCheck *check) {
    Error ignored;
    ShArea on_it = {0};
    Selection *things =
        stage_select(check->stage, climb->a, terms_of_climbs(check->rule), &ignored);
    bool is_there = things && selection_prepare(things, check->stage, &ignored);
    SpritehitStatus status =
        is_there ? walk_contacts(walk, check->stage, things, &on_it) : SPRITEHIT_OK;
    if (climb->within > 0)
        add_places_near(ledges, &on_it, climb->within);
    else
        sh_stamps_add_sums(ledges, &on_it, ITSELF);
    sh_area_free(&on_it);
    return status;
}

static SpritehitStatus find_ledges(Leaps *leaps, const Walk *walk, const RuleCheck *check) {
    ShStamps stamps = {0};
    sh_stamps_add_sums(&stamps, &leaps->standing, ITSELF);
    for (size_t i = 0; !stamps.status && i < check->rule->climbs.count; i++) {
        SpritehitStatus status = add_climb(&stamps, &check->rule->climbs.items[i], walk, check);
        stamps.status = stamps.status ? stamps.status : status;
    }
    return unite_within(&stamps, &leaps->course.free, &leaps->course.ledges.area);
}

/* A hazard that lies behind a wall cannot be touched. */
static SpritehitStatus find_fatal(ShCourse *course, const Walk *walk, SpritehitRect box) {
    ShArea deadly = {0};
    ShStamps stamps = {.status = sh_area_without(&deadly, &walk->on_hazards, &walk->in_walls)};
    sh_stamps_add_with_sides(&stamps, &deadly);
    sh_stamps_add(&stamps, (SpritehitRect){box.x, box.y + box.h - 1, box.w, 1}, NULL);
    sh_area_free(&deadly);
    return unite_within(&stamps, &course->free, &course->fatal);
}

static SpritehitStatus lay_out_course(Leaps *leaps, const Walk *walk, const RuleCheck *check,
                                      SpritehitRect bounds) {
    SpritehitRect box = {bounds.x, bounds.y - SH_HIGHEST_JUMP, bounds.w,
                         bounds.h + SH_HIGHEST_JUMP + walk->body_box.h};
    ShArea all = {0};
    SpritehitStatus status = bounds.w > 0 ? sh_area_of_rect(&all, box) : SPRITEHIT_OK;
    if (!status)
        status = sh_area_without(&leaps->course.free, &all, &walk->blocked);
    sh_area_free(&all);
    if (!status)
        status = find_standing(leaps, walk, check);
    if (!status)
        status = find_ledges(leaps, walk, check);
    if (!status)
        status = find_fatal(&leaps->course, walk, box);
    return status ? status : sh_course_finish(&leaps->course);
}

static SpritehitStatus list_starts(Leaps *leaps, const Walk *walk) {
    SpritehitStatus status = SPRITEHIT_OK;
    for (size_t i = 0; !status && i < walk->starts.count; i++) {
        LIST_ADD(&leaps->starts, (ShArea){0});
        status = sh_area_within(&leaps->starts.items[i], &walk->starts.items[i].places,
                                &leaps->course.free);
    }
    if (walk->starts.count)
        return status;
    LIST_ADD(&leaps->starts, (ShArea){0});
    return sh_regions_area(&walk->regions, walk->is_reached, leaps->starts.items);
}

SpritehitStatus leaps_take(Leaps **result, const Walk *walk, const RuleCheck *check,
                           SpritehitRect bounds) {
    Leaps *leaps = *result = ARENA_NEW(&check->stage->arena, Leaps, 1);
    stage_add_guest(check->stage, &leaps->guest, free_leaps);
    ShJump jump = {check->rule->jump.height, check->rule->jump.distance};
    double to_cross_it = (double)bounds.w * jump.height / jump.distance;
    leaps->highest = (int32_t)sh_least(SH_HIGHEST_JUMP,
                                       2 * ((double)(bounds.h + walk->body_box.h) + to_cross_it));
    leaps->grain = (int32_t)sh_max(1, check->rule->jump.sought_up_to ? jump.height / 4 : 1);
    SpritehitStatus status = lay_out_course(leaps, walk, check, bounds);
    if (!status)
        status = list_starts(leaps, walk);
    return status ? status
                  : sh_tour_take(&leaps->tour, &leaps->course, jump, leaps->starts.items,
                                 leaps->starts.count);
}

bool leaps_land_from(const Leaps *leaps, size_t start) {
    return leaps->tour.legs[leaps->course.ledges.count + start].landing_count;
}

bool leaps_land_anywhere(const Leaps *leaps) {
    for (size_t i = 0; i < leaps->starts.count; i++)
        if (leaps_land_from(leaps, i))
            return true;
    return false;
}

ShJump jump_of_height(const Leaps *leaps, int32_t height) {
    return (ShJump){height, leaps->tour.jump.distance * height / leaps->tour.jump.height};
}

int32_t height_within_doubt(const Jump *jump) {
    return jump->is_learnt ? jump->height + jump->height / 2 : jump->height;
}

/* A tour that fails gets nowhere. The finding that asked for it stands all the same. */
static const ShArea *reach_of(Leaps *leaps, int32_t height) {
    for (size_t i = 0; i < leaps->reaches.count; i++)
        if (leaps->reaches.items[i]->height == height)
            return &leaps->reaches.items[i]->area;
    Reach *reach = must_allocate_zeros(1, sizeof *reach);
    reach->height = height;
    LIST_ADD(&leaps->reaches, reach);
    ShTour tour;
    if (sh_tour_take(&tour, &leaps->course, jump_of_height(leaps, height), leaps->starts.items,
                     leaps->starts.count) ||
        sh_tour_area(&tour, &reach->area)) {
        sh_area_free(&reach->area);
        reach->area = (ShArea){0};
    }
    sh_tour_free(&tour);
    return &reach->area;
}

static bool gets_to(Leaps *leaps, int32_t height, const ShArea *places, double clearance) {
    const ShArea *reach = reach_of(leaps, height);
    return sh_areas_share(reach, places) ||
           (clearance > 0 && sh_area_gap(reach, places, &(SpritehitPixel){0}) + 1 < clearance);
}

/* A higher jump can do all that a lower one can. Every search tries the same heights first, so most
 * are known already. */
int32_t leaps_least_height(Leaps *leaps, const ShArea *places, double clearance, int32_t most) {
    int32_t too_low = leaps->tour.jump.height;
    int32_t enough = too_low;
    most = (int32_t)sh_min(most, leaps->highest);
    do {
        if (enough >= most)
            return 0;
        too_low = enough;
        enough = (int32_t)sh_min(most, 2 * (int64_t)enough);
    } while (!gets_to(leaps, enough, places, clearance));
    while (enough - too_low > leaps->grain) {
        int32_t middle = too_low + (enough - too_low) / 2;
        *(gets_to(leaps, middle, places, clearance) ? &enough : &too_low) = middle;
    }
    return enough;
}

void doubt_the_jump(const RuleCheck *check, Leaps *leaps, const ShArea *places,
                    FaultRecord *fault) {
    const Jump *jump = &check->rule->jump;
    if (jump->is_learnt &&
        gets_to(leaps, height_within_doubt(jump), places, check->question->query.clearance))
        fault->record.severity = SEVERITY_WARNING;
}

const char *mistake_of_height(Stage *stage, int32_t height) {
    return arena_format(&stage->arena, "a jump of %d", (int)height);
}

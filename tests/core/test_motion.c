/* Motion and the broad phase, against every step, every two pixels and every two sprites. */
#include "support/reference.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 8 };

/* A model that stays where it is, with its position at each step worked out by a game loop. */
typedef struct Traveller {
    Model model;
    SpritehitMover mover;
    SpritehitPath *path;
    SpritehitVector offsets[STEPS + 1];
} Traveller;

static SpritehitVector random_vector(int most) {
    int parts = one_in(2) ? 1 : 4;
    return (SpritehitVector){(double)random_int(-parts * most, parts * most) / parts,
                             (double)random_int(-parts * most, parts * most) / parts};
}

static void follow_path(Traveller *traveller) {
    SpritehitWaypoint points[3] = {
        {1, random_vector(30)}, {5, random_vector(30)}, {7, random_vector(30)}};
    HOLDS(!spritehit_path_new(points, 3, &traveller->path));
    traveller->mover.motion.path = traveller->path;
    for (int step = 0; step <= STEPS; step++) {
        const SpritehitWaypoint *from = &points[step >= 5];
        double share = fmax(0, fmin(1, (step - from->step) / (from[1].step - from->step)));
        traveller->offsets[step] =
            (SpritehitVector){from->offset.x + (from[1].offset.x - from->offset.x) * share,
                              from->offset.y + (from[1].offset.y - from->offset.y) * share};
    }
}

static void fly(Traveller *traveller) {
    SpritehitMotion *motion = &traveller->mover.motion;
    SpritehitVector speed = motion->velocity = random_vector(12);
    motion->accel = one_in(2) ? random_vector(3) : (SpritehitVector){0};
    for (int step = motion->start; step < STEPS; step++) {
        traveller->offsets[step + 1] = (SpritehitVector){traveller->offsets[step].x + speed.x,
                                                         traveller->offsets[step].y + speed.y};
        speed = (SpritehitVector){speed.x + motion->accel.x, speed.y + motion->accel.y};
    }
}

static void random_traveller(Traveller *traveller, int spread, bool moves) {
    *traveller = (Traveller){.mover.motion = spritehit_default_motion()};
    Model *model = &traveller->model;
    random_model(model, 10);
    SpritehitVector shift = random_vector(spread);
    model->placement.matrix = (SpritehitMatrix){1, 0, 0, 1, shift.x, shift.y};
    model_place(model);
    traveller->mover.sprite = model->sprite;
    if (moves && one_in(4)) {
        traveller->mover.motion.start = random_int(0, 5);
        traveller->mover.motion.end = random_int(traveller->mover.motion.start, STEPS + 2);
    }
    if (moves && !one_in(5))
        (one_in(3) ? follow_path : fly)(traveller);
}

static void traveller_free(Traveller *traveller) {
    spritehit_path_free(traveller->path);
    model_free(&traveller->model);
}

static SpritehitVector position_at(const Traveller *traveller, int step) {
    const SpritehitPlacement *p = &traveller->model.placement;
    return (SpritehitVector){p->position.x + p->matrix.e + traveller->offsets[step].x,
                             p->position.y + p->matrix.f + traveller->offsets[step].y};
}

static Pixels pixels_at(Traveller *traveller, int step) {
    SpritehitPlacement original = traveller->model.placement;
    traveller->model.placement.matrix.e += traveller->offsets[step].x;
    traveller->model.placement.matrix.f += traveller->offsets[step].y;
    model_place(&traveller->model);
    Pixels pixels = model_pixels(&traveller->model);
    traveller->model.placement = original;
    return pixels;
}

static SpritehitVector slide_after(const Traveller *traveller, int step) {
    SpritehitVector from = position_at(traveller, step);
    SpritehitVector to = position_at(traveller, step + 1);
    return (SpritehitVector){ceil(to.x - 0.5 - 0x1p-20) - ceil(from.x - 0.5 - 0x1p-20),
                             ceil(to.y - 0.5 - 0x1p-24) - ceil(from.y - 0.5 - 0x1p-24)};
}

/* When two unit squares begin to overlap: below 0 if they do already, and 1 if not in
 * this slide. */
static double squares_meet(SpritehitPixel a, SpritehitPixel b, SpritehitVector slide) {
    const double apart[2] = {(double)(b.x - a.x), (double)(b.y - a.y)};
    const double speed[2] = {slide.x, slide.y};
    double enter = 0;
    double leave = 1;
    for (int axis = 0; axis < 2; axis++) {
        if (speed[axis] == 0) {
            leave = apart[axis] == 0 ? leave : 0;
            continue;
        }
        enter = fmax(enter, fmin((apart[axis] - 1) / speed[axis], (apart[axis] + 1) / speed[axis]));
        leave = fmin(leave, fmax((apart[axis] - 1) / speed[axis], (apart[axis] + 1) / speed[axis]));
    }
    return a.x == b.x && a.y == b.y ? -1 : enter < leave ? enter : 1;
}

/* When the first of the pixels meet, once `a` is shifted. */
static double pixels_meet(Pixels a, Pixels b, SpritehitPixel shift, SpritehitVector slide) {
    double time = 1;
    for (size_t i = 0; i < a.count; i++)
        for (size_t j = 0; j < b.count; j++)
            time = fmin(
                time, squares_meet((SpritehitPixel){a.items[i].x + shift.x, a.items[i].y + shift.y},
                                   b.items[j], slide));
    return time;
}

static bool passes_narrowly(Traveller pair[2], int step) {
    Pixels a = pixels_at(&pair[0], step);
    Pixels b = pixels_at(&pair[1], step);
    bool near = false;
    for (size_t i = 0; i < a.count; i++)
        for (size_t j = 0; j < b.count; j++)
            near = near || (llabs(a.items[i].x - b.items[j].x) < 3 &&
                            llabs(a.items[i].y - b.items[j].y) < 3);
    bool passes = pixels_meet(a, b, (SpritehitPixel){0}, (SpritehitVector){0}) >= 0;
    free(a.items);
    free(b.items);
    return near && passes;
}

static int rubs;

static SpritehitEncounter play(Traveller pair[2], bool no_sweep) {
    SpritehitEncounter met = {.step = -1, .contact = -1};
    int first = (int)fmax(pair[0].mover.motion.start, pair[1].mover.motion.start);
    int last = (int)fmin(STEPS, fmin(pair[0].mover.motion.end, pair[1].mover.motion.end));
    for (int step = first; step <= last && met.step < 0; step++) {
        SpritehitVector slide = {0};
        for (int i = 0; i < 2 && step < last && !no_sweep; i++) {
            SpritehitVector own = slide_after(&pair[i], step);
            slide =
                (SpritehitVector){slide.x + (i ? -own.x : own.x), slide.y + (i ? -own.y : own.y)};
        }
        Pixels a = pixels_at(&pair[0], step);
        Pixels b = pixels_at(&pair[1], step);
        double time = pixels_meet(a, b, (SpritehitPixel){0}, slide);
        static const SpritehitPixel SHIFTS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        bool rubbing =
            time >= 0 && time < 1 && passes_narrowly(pair, step) && passes_narrowly(pair, step + 1);
        for (int i = 0; rubbing && i < 4; i++)
            time = pixels_meet(a, b, SHIFTS[i], slide) == 1 ? 1 : time;
        rubs += rubbing && time == 1;
        met.step = time < 0 ? step : -1;
        if (met.contact < 0 && time < 1)
            met.contact = step + fmax(time, 0);
        free(a.items);
        free(b.items);
    }
    return met;
}

/* The second takes the first's motion. */
static void keep_company(Traveller pair[2]) {
    pair[1].mover.motion = pair[0].mover.motion;
    memcpy(pair[1].offsets, pair[0].offsets, sizeof pair[1].offsets);
}

TEST(step_and_contact_match_a_game_loop) {
    int tunnelled = 0;
    FOR_ROUNDS(4000) {
        Traveller pair[2];
        for (int i = 0; i < 2; i++)
            random_traveller(&pair[i], 10, true);
        if (one_in(5))
            keep_company(pair);
        SpritehitTimeline timeline = {STEPS, one_in(4)};
        SpritehitEncounter met;
        HOLDS(!spritehit_check_motion(&pair[0].mover, &pair[1].mover,
                                      &(SpritehitQuery){.method = SPRITEHIT_BY_PIXEL}, timeline,
                                      &met));
        SpritehitEncounter expected = play(pair, timeline.no_sweep);
        HOLDS(met.step == expected.step && fabs(met.contact - expected.contact) < 1e-9);
        HOLDS(met.result.collide == (expected.contact >= 0));
        tunnelled += met.result.collide && met.step < 0;
        for (int i = 0; i < 2; i++)
            traveller_free(&pair[i]);
    }
    assert_true(tunnelled > 10);
    assert_true(rubs > 3);
}

enum { CROWD = 60 };

static void fetch(void *crowd, uint32_t index, SpritehitMover *mover) {
    *mover = ((const Traveller *)crowd)[index].mover;
}

static bool note_visit(void *visited, uint32_t index) {
    return ((bool *)visited)[index] = true;
}

TEST(the_broad_phase_misses_no_pair) {
    static Traveller crowd[CROWD];
    int collisions = 0;
    int visits = 0;
    FOR_ROUNDS(40) {
        bool moves = round % 2;
        SpritehitQuery query = {one_in(2) ? SPRITEHIT_BY_AUTO : SPRITEHIT_BY_BOX, true, one_in(3),
                                .clearance = one_in(2) ? 0 : random_real(0, 20)};
        SpritehitTimeline timeline = {moves ? STEPS : 0, false};
        for (int i = 0; i < CROWD; i++)
            random_traveller(&crowd[i], 100, moves);
        SpritehitBroadPhase *tree = spritehit_broad_phase_new(CROWD, timeline.steps, fetch, crowd);
        for (int a = 0; a < CROWD; a++) {
            bool visited[CROWD] = {0};
            spritehit_broad_phase_search(tree, &crowd[a].mover, query.clearance, note_visit,
                                         visited);
            for (int b = 0; b < CROWD; b++) {
                SpritehitEncounter met;
                HOLDS(!spritehit_check_motion(&crowd[a].mover, &crowd[b].mover, &query, timeline,
                                              &met));
                HOLDS(visited[b] || !met.result.collide);
                collisions += met.result.collide && a != b;
                visits += visited[b];
            }
        }
        spritehit_broad_phase_free(tree);
        for (int i = 0; i < CROWD; i++)
            traveller_free(&crowd[i]);
    }
    assert_true(collisions > 1000);
    assert_true(visits < 40 * CROWD * CROWD / 5);
}

TEST(inside_must_hold_at_every_step) {
    SpritehitMover ball = {placed(spritehit_rect_figure(2, 2), 1, 1, 0),
                           spritehit_default_motion()};
    SpritehitMover room = {placed(spritehit_rect_figure(10, 10), 0, 0, 0),
                           spritehit_default_motion()};
    ball.motion.velocity.x = 2;
    SpritehitQuery query = {.inside = true};
    SpritehitEncounter met;
    spritehit_check_motion(&ball, &room, &query, (SpritehitTimeline){3, false}, &met);
    assert_true(met.result.inside);
    spritehit_check_motion(&ball, &room, &query, (SpritehitTimeline){9, false}, &met);
    assert_false(met.result.inside);
    assert_int_equal(met.leaves, 4);
    assert_int_equal(met.result.outside, 2);
}

TEST(a_near_miss_and_a_hole_count_between_steps) {
    SpritehitSprite banks[2] = {placed(spritehit_rect_figure(40, 20), 0, 0, 0),
                                placed(spritehit_rect_figure(40, 20), 41, 0, 0)};
    SpritehitMover floor = {0};
    SpritehitGroup *group = spritehit_group_new(banks, 2, &floor.sprite);
    for (SpritehitMethod method = SPRITEHIT_BY_PIXEL; method <= SPRITEHIT_BY_EXACT; method++) {
        SpritehitMover ball = {placed(spritehit_rect_figure(2, 2), 9, 9, 0), {.velocity = {60, 0}}};
        SpritehitQuery query = {method, .inside = true};
        SpritehitEncounter met;
        for (int no_sweep = 0; no_sweep < 2; no_sweep++) {
            HOLDS(!spritehit_check_motion(&ball, &floor, &query, (SpritehitTimeline){1, no_sweep},
                                          &met));
            assert_int_equal(met.leaves, no_sweep ? -1 : 1);
        }
        ball = (SpritehitMover){placed(spritehit_rect_figure(2, 2), -56, -5, 0),
                                {.velocity = {200, 0}}};
        query = (SpritehitQuery){method, .clearance = 5};
        HOLDS(!spritehit_check_motion(&ball, &floor, &query, (SpritehitTimeline){1, false}, &met));
        assert_true(met.step < 0 && fabs(met.contact - 0.25) < 1e-9);
    }
    spritehit_group_free(group);
}

TEST(a_path_needs_rising_steps) {
    SpritehitPath *path;
    const SpritehitWaypoint points[] = {{2, {0, 0}}, {2, {1, 1}}};
    assert_int_equal(spritehit_path_new(points, 2, &path), SPRITEHIT_INVALID);
    assert_int_equal(spritehit_path_new(points, 0, &path), SPRITEHIT_INVALID);
}

TEST(a_motion_written_by_hand_does_what_it_looks_like) {
    SpritehitMover bullet = {placed(spritehit_rect_figure(2, 2), 0, 0, 0), {.velocity = {10, 0}}};
    SpritehitMover wall = {.sprite = placed(spritehit_rect_figure(2, 2), 27, 0, 0)};
    SpritehitEncounter met;
    HOLDS(!spritehit_check_motion(&bullet, &wall, &(SpritehitQuery){0},
                                  (SpritehitTimeline){5, false}, &met));
    assert_true(met.result.collide && met.contact == 2.5);
    wall.motion = spritehit_default_motion();
    wall.motion.end = 0;
    HOLDS(!spritehit_check_motion(&bullet, &wall, &(SpritehitQuery){0},
                                  (SpritehitTimeline){5, false}, &met));
    assert_false(met.result.collide);
}

TEST(a_placement_with_members_left_out_is_refused) {
    SpritehitFigure figure = spritehit_rect_figure(4, 4);
    SpritehitSprite sprite;
    SpritehitPlacement placement = {.position = {1, 1}};
    assert_int_equal(spritehit_place(&figure, &placement, &sprite), SPRITEHIT_NOT_INITIALISED);
    placement.size = placement.scale = (SpritehitVector){2, 2};
    assert_int_equal(spritehit_place(&figure, &placement, &sprite), SPRITEHIT_NOT_INITIALISED);
    placement.matrix.a = placement.matrix.d = 1;
    assert_int_equal(spritehit_place(&figure, &placement, &sprite), SPRITEHIT_OK);
}

RUN_TESTS(cmocka_unit_test(a_motion_written_by_hand_does_what_it_looks_like),
          cmocka_unit_test(a_placement_with_members_left_out_is_refused),
          cmocka_unit_test(step_and_contact_match_a_game_loop),
          cmocka_unit_test(the_broad_phase_misses_no_pair),
          cmocka_unit_test(inside_must_hold_at_every_step),
          cmocka_unit_test(a_near_miss_and_a_hole_count_between_steps),
          cmocka_unit_test(a_path_needs_rising_steps))

/* Each allocation of the library fails in turn. The linker sends them here. */
#include "support/reference.h"
#include "support/testing.h"

static int allocations_left = -1; /* no limit */

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker fixes these names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size) {
    return allocations_left-- ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return allocations_left-- ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *memory, size_t size) {
    return allocations_left-- ? __real_realloc(memory, size) : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* The attempt returns false for want of memory, and must do so just when it was denied some. */
static void starve(bool (*attempt)(void)) {
    int allowed = 0;
    for (bool denied = true; denied; allowed++) {
        allocations_left = allowed;
        bool succeeded = attempt();
        denied = allocations_left < 0;
        allocations_left = -1;
        assert_true(succeeded != denied);
    }
    assert_true(allowed > 1);
}

static bool build_mask(void) {
    SpritehitMask *mask = spritehit_mask_from_rgba((const uint8_t[]){0, 0, 0, 9}, 1, 1, 4, 0);
    bool built = mask;
    spritehit_mask_free(mask);
    return built;
}

static bool measure_and_sweep(void) {
    SpritehitMover a = {placed(spritehit_circle_figure(40), 0, 0, 0), spritehit_default_motion()};
    SpritehitMover b = {placed(spritehit_circle_figure(40), 90, 0, 0), spritehit_default_motion()};
    SpritehitPath *path;
    SpritehitStatus status =
        spritehit_path_new((const SpritehitWaypoint[]){{0, {0, 0}}, {2, {30, 0}}}, 2, &path);
    a.motion.path = path;
    SpritehitEncounter met;
    if (!status)
        status =
            spritehit_check_motion(&a, &b, &(SpritehitQuery){SPRITEHIT_BY_PIXEL, .measure = true},
                                   (SpritehitTimeline){2, false}, &met);
    spritehit_path_free(path);
    assert_true(!status || status == SPRITEHIT_NO_MEMORY);
    return !status;
}

static void fetch(__attribute__((unused)) void *context, uint32_t index, SpritehitMover *mover) {
    *mover = (SpritehitMover){placed(spritehit_rect_figure(4, 4), index, 0, 0),
                              spritehit_default_motion()};
}

static bool build_broad_phase(void) {
    SpritehitBroadPhase *tree = spritehit_broad_phase_new(100, 0, fetch, NULL);
    bool built = tree;
    spritehit_broad_phase_free(tree);
    return built;
}

static bool find_regions(void) {
    static const SpritehitVector LINE[] = {{0, 30}, {90, 50}};
    const SpritehitSprite parts[] = {placed(spritehit_circle_figure(9), 40, 20, 0),
                                     placed(spritehit_rect_figure(4, 90), 60, 0, 0),
                                     placed(spritehit_polyline_figure(LINE, 2), 0, 0, 0)};
    SpritehitSprite body = placed(spritehit_circle_figure(3), 0, 0, 0);
    SpritehitSprite bounds = placed(spritehit_circle_figure(40), 40, 40, 0);
    SpritehitSprite walls;
    SpritehitGroup *group = spritehit_group_new(parts, 3, &walls);
    if (!group)
        return false;
    SpritehitRegions *regions;
    SpritehitStatus status = spritehit_regions_new(&body, &walls, &bounds, &regions);
    assert_true(!status || status == SPRITEHIT_NO_MEMORY);
    spritehit_regions_free(regions);
    spritehit_group_free(group);
    return !status;
}

TEST(every_failed_allocation_is_reported) {
    starve(build_mask);
    starve(measure_and_sweep);
    starve(build_broad_phase);
    starve(find_regions);
}

RUN_TESTS(cmocka_unit_test(every_failed_allocation_is_reported))

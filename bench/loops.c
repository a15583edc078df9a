/* The timed loops. Python loads this beside pygame, so that C is compared with C. */
#include <spritehit/spritehit.h>

/* pygame's mask: pixel x,y is bit x % 64 of word x / 64 * h + y. */
typedef struct PeerMask {
    int w, h;
    unsigned long bits[];
} PeerMask;

typedef int PeerQuery(const PeerMask *a, const PeerMask *b, int dx, int dy);

typedef struct Trial {
    int16_t a, b, dx, dy;
    float a_angle, b_angle;
} Trial;

typedef struct Workload {
    const Trial *trials;
    size_t count;
    SpritehitMask *const *masks;
    PeerMask *const *peer_masks;
    int32_t *answers;
} Workload;

void ask_peer(const Workload *work, PeerQuery *query);
void ask_overlap(const Workload *work);
void ask_area(const Workload *work);
void ask_turned(const Workload *work);
void ask_turned_pixel_by_pixel(const Workload *work);
void ask_measure(const Workload *work);
void ask_reach(const Workload *work);
void ask_placed(const Workload *work, const SpritehitMatrix *matrices, int measure, double *gaps);

#define FOR_EACH_TRIAL(answer)                                                                     \
    for (size_t i = 0; i < work->count; i++) {                                                     \
        const Trial *trial = &work->trials[i];                                                     \
        work->answers[i] = (int32_t)(answer);                                                      \
    }

void ask_peer(const Workload *work, PeerQuery *query) {
    FOR_EACH_TRIAL(
        query(work->peer_masks[trial->a], work->peer_masks[trial->b], trial->dx, trial->dy))
}

void ask_overlap(const Workload *work) {
    FOR_EACH_TRIAL(
        spritehit_masks_overlap(work->masks[trial->a], work->masks[trial->b], trial->dx, trial->dy))
}

void ask_area(const Workload *work) {
    FOR_EACH_TRIAL(spritehit_masks_overlap_area(work->masks[trial->a], work->masks[trial->b],
                                                trial->dx, trial->dy))
}

static void place_pair(const Workload *work, const Trial *trial, double origin,
                       SpritehitSprite pair[2]) {
    for (int side = 0; side < 2; side++) {
        SpritehitFigure figure = spritehit_mask_figure(work->masks[side ? trial->b : trial->a]);
        SpritehitPlacement placement = spritehit_default_placement(&figure);
        placement.origin = (SpritehitVector){origin, origin};
        placement.rotate = side ? trial->b_angle : trial->a_angle;
        placement.position = (SpritehitVector){side * trial->dx, side * trial->dy};
        spritehit_place(&figure, &placement, &pair[side]);
    }
}

static int turned_collide(const Workload *work, const Trial *trial) {
    SpritehitSprite pair[2];
    SpritehitResult result;
    place_pair(work, trial, 0.5, pair);
    return spritehit_check(&pair[0], &pair[1], &(SpritehitQuery){.verdict_only = true}, &result)
               ? -1
               : result.collide;
}

void ask_turned(const Workload *work) {
    FOR_EACH_TRIAL(turned_collide(work, trial))
}

static bool turned_share_a_pixel(const Workload *work, const Trial *trial) {
    SpritehitSprite pair[2];
    place_pair(work, trial, 0.5, pair);
    SpritehitRect box = pair[0].box;
    for (int64_t y = box.y; y < box.y + box.h; y++)
        for (int64_t x = box.x; x < box.x + box.w; x++)
            if (spritehit_covers(&pair[1], x, y) && spritehit_covers(&pair[0], x, y))
                return true;
    return false;
}

void ask_turned_pixel_by_pixel(const Workload *work) {
    FOR_EACH_TRIAL(turned_share_a_pixel(work, trial))
}

/* Of one trial: the push's x and y, or 0, 0 and the square of the gap. */
void ask_measure(const Workload *work) {
    SpritehitSprite pair[2];
    SpritehitResult result;
    place_pair(work, work->trials, 0, pair);
    bool ok = !spritehit_check(&pair[0], &pair[1], &(SpritehitQuery){.measure = true}, &result);
    work->answers[0] = (int32_t)result.push.x;
    work->answers[1] = (int32_t)result.push.y;
    work->answers[2] = ok ? (int32_t)(result.gap * result.gap + 0.5) : -1;
}

/* The default check, with two matrices for each trial. */
void ask_placed(const Workload *work, const SpritehitMatrix *matrices, int measure, double *gaps) {
    for (size_t i = 0; i < work->count; i++) {
        SpritehitSprite pair[2];
        for (int side = 0; side < 2; side++) {
            const Trial *trial = &work->trials[i];
            SpritehitFigure figure = spritehit_mask_figure(work->masks[side ? trial->b : trial->a]);
            SpritehitPlacement placement = spritehit_default_placement(&figure);
            placement.matrix = *matrices++;
            spritehit_place(&figure, &placement, &pair[side]);
        }
        SpritehitResult result;
        bool ok =
            !spritehit_check(&pair[0], &pair[1], &(SpritehitQuery){.measure = measure}, &result);
        work->answers[i] = ok ? result.collide : -1;
        gaps[i] = result.gap;
    }
}

static uint64_t count_moves(const Workload *work, const Trial *trial) {
    SpritehitSprite pair[2];
    SpritehitMask *moves;
    place_pair(work, trial, 0, pair);
    uint64_t count = spritehit_reach(&pair[0], &pair[1], &moves, &(SpritehitPixel){0})
                         ? 0
                         : spritehit_mask_count(moves);
    spritehit_mask_free(moves);
    return count;
}

void ask_reach(const Workload *work) {
    FOR_EACH_TRIAL(count_moves(work, trial))
}

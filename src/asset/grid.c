#include "asset/grid.h"

#include "core/draw.h"
#include "core/inner.h"

enum { SMALLEST_CELL = 8, MOST_LEFT_OVER = 8 };

/* A cut may cross this share of the art that one at a random place would. */
static const double MOST_CROSSED = 0.65;
static const double WEIGHT_OF_OTHERS = 0.6;
/* The first is asked of the better axis, the second of the other, and the third of two
 * lone cells. */
static const double CLEAR_SCORE = 0.15, FAIR_SCORE = 0.05, SURE_SCORE = 0.5;
/* A multiple of the true size scores at least as well, so the smallest that comes this near the
 * best wins. */
static const double NEAR_THE_BEST = 0.55;
static const double BONUS_OF_A_SQUARE = 0.2, LONGEST_UNCUT_SIDE = 2.5, FAR_BETTER = 1.25;

/* What a sheet has at each place along one axis. */
typedef struct Profile {
    int64_t length;
    int64_t *pixels;
    int64_t
        *crossings[2]; /* what a cut just before this place would part: pieces of art, and pixels */
} Profile;

static void count_at_bits(int64_t *counts, uint64_t bits, int64_t amount) {
    for (; bits; bits &= bits - 1)
        counts[sh_first_bit(bits)] += amount;
}

/* Only the pixels that differ from the one above are visited, so flat areas cost little. */
static void add_row(Profile profiles[2], const ShBitmap *bitmap, int64_t y) {
    uint64_t left = 0;
    uint64_t above_left = 0;
    for (int64_t word = 0; word < sh_words_for(bitmap->w); word++) {
        uint64_t row = y < bitmap->h ? sh_bitmap_row(bitmap, y)[word] : 0;
        uint64_t above = y ? sh_bitmap_row(bitmap, y - 1)[word] : 0;
        uint64_t before = row << 1 | left >> 63;
        uint64_t before_above = above << 1 | above_left >> 63;
        uint64_t joined = row & before;
        uint64_t joined_above = above & before_above;
        count_at_bits(profiles[0].pixels + word * 64, row & ~above, -y);
        count_at_bits(profiles[0].pixels + word * 64, above & ~row, y);
        count_at_bits(profiles[0].crossings[0] + word * 64, joined & ~joined_above, 1);
        count_at_bits(profiles[0].crossings[1] + word * 64, joined & ~joined_above, -y);
        count_at_bits(profiles[0].crossings[1] + word * 64, joined_above & ~joined, y);
        profiles[1].pixels[y] += __builtin_popcountll(row);
        profiles[1].crossings[1][y] += __builtin_popcountll(row & above);
        profiles[1].crossings[0][y] += __builtin_popcountll(row & above & ~(before & before_above));
        left = row;
        above_left = above;
    }
}

static void take_profiles(Profile profiles[2], const Sheet *sheet) {
    SpritehitSprite sprite = sh_mask_sprite(sheet->firm, (SpritehitPixel){0});
    ShBitmap bitmap;
    if (!sh_draw(sh_sprite(&sprite), (SpritehitRect){0, 0, sheet->w, sheet->h}, &bitmap))
        out_of_memory();
    for (int axis = 0; axis < 2; axis++) {
        int64_t length = axis ? sheet->h : sheet->w;
        int64_t *counts = must_allocate_zeros(3 * (size_t)length + 3, sizeof *counts);
        profiles[axis] = (Profile){length, counts, {counts + length + 1, counts + 2 * length + 2}};
    }
    for (int64_t y = 0; y <= sheet->h; y++)
        add_row(profiles, &bitmap, y);
    sh_bitmap_free(&bitmap);
}

static double share_crossed(const Profile *profile, const int64_t *crossings, int64_t cell) {
    int64_t count = profile->length / cell;
    double all = 0;
    double at_cuts = 0;
    for (int64_t at = 0; at < profile->length; at++)
        all += (double)crossings[at];
    for (int64_t cut = 1; cut < count; cut++)
        at_cuts += (double)crossings[cut * cell];
    return at_cuts / (double)(count - 1) / sh_most(1e-9, all / (double)profile->length);
}

/* The mean likeness of two strips, beyond what flat ones would have. Empty strips between others
 * count against it. */
static double likeness(const Profile *profile, int64_t cell) {
    double *sum = must_allocate_zeros((size_t)cell, sizeof *sum);
    double used = 0;
    double last = 0;
    for (int64_t strip = 0; strip < profile->length / cell; strip++) {
        const int64_t *pixels = profile->pixels + strip * cell;
        double squares = 0;
        for (int64_t i = 0; i < cell; i++)
            squares += (double)(pixels[i] * pixels[i]);
        for (int64_t i = 0; squares > 0 && i < cell; i++)
            sum[i] += (double)pixels[i] / sqrt(squares);
        used += squares > 0;
        last = squares > 0 ? (double)strip + 1 : last;
    }
    double total = 0;
    double squares = 0;
    for (int64_t i = 0; i < cell; i++) {
        total += sum[i];
        squares += sum[i] * sum[i];
    }
    free(sum);
    if (used < 2)
        return 0;
    double alike = (squares - used) / (used * (used - 1));
    double flat = total * total / (used * used * (double)cell);
    return sh_most(0, (alike - flat) / sh_most(1e-9, 1 - flat)) * used / last;
}

static double score_of(const Profile *profile, int64_t cell) {
    if (cell < SMALLEST_CELL || profile->length % cell)
        return -1;
    /* By pieces, a solid block that fills some cells does not spoil a cut. By pixels, a thin spill
     * does not. */
    double crossed = sqrt(share_crossed(profile, profile->crossings[0], cell) *
                          share_crossed(profile, profile->crossings[1], cell));
    return crossed < MOST_CROSSED ? likeness(profile, cell) * (1 - crossed / MOST_CROSSED) : -1;
}

void grid_scores_add(GridScores *sum, const Sheet *sheet, double weight) {
    Profile profiles[2];
    take_profiles(profiles, sheet);
    for (int axis = 0; axis < 2; axis++) {
        for (int64_t cell = 0; cell <= profiles[axis].length / 2; cell++) {
            double score = score_of(&profiles[axis], cell);
            if ((size_t)cell == sum->of_axis[axis].count)
                LIST_ADD(&sum->of_axis[axis], -1);
            double *total = &sum->of_axis[axis].items[cell];
            *total = score < 0 ? *total : sh_most(*total, 0) + weight * score;
        }
        free(profiles[axis].pixels);
    }
}

void grid_scores_free(GridScores *scores) {
    free(scores->of_axis[0].items);
    free(scores->of_axis[1].items);
}

bool grid_is_possible(const GridScores *own) {
    for (int axis = 0; axis < 2; axis++)
        for (size_t cell = 0; cell < own->of_axis[axis].count; cell++)
            if (own->of_axis[axis].items[cell] >= 0)
                return true;
    return false;
}

typedef struct Choice {
    int64_t cell;
    double score; /* of the best size, which may be a multiple of it */
} Choice;

static double joint_score(const GridScores *own, const GridScores *others, int axis, size_t cell,
                          int64_t square) {
    double score = own->of_axis[axis].items[cell];
    double theirs =
        cell < others->of_axis[axis].count ? sh_most(0, others->of_axis[axis].items[cell]) : score;
    if (score < 0)
        return -1;
    return (1 - WEIGHT_OF_OTHERS) * score + WEIGHT_OF_OTHERS * theirs +
           ((int64_t)cell == square ? BONUS_OF_A_SQUARE : 0);
}

/* `square` is the size that would make the cells square, or 0. */
static Choice choose_along(const GridScores *own, const GridScores *others, int axis,
                           int64_t square) {
    Choice choice = {0};
    for (size_t cell = 0; cell < own->of_axis[axis].count; cell++)
        choice.score = sh_most(choice.score, joint_score(own, others, axis, cell, square));
    while (choice.score > 0 && joint_score(own, others, axis, (size_t)choice.cell, square) <
                                   choice.score * NEAR_THE_BEST)
        choice.cell++;
    return choice;
}

/* A sheet may have a few empty pixels too many. That is believed only if three cells or more then
 * fit far better. */
static Choice allow_for_a_remainder(const Sheet *sheet, int axis, Choice exact) {
    SpritehitRect art = spritehit_mask_bounds(sheet->firm);
    int64_t end = axis ? art.y + art.h : art.x + art.w;
    int64_t side = axis ? sheet->h : sheet->w;
    if (exact.score * FAR_BETTER >= 1 || end == side)
        return exact;
    Profile profiles[2];
    take_profiles(profiles, sheet);
    Profile *profile = &profiles[axis];
    Choice best = {.score = sh_most(SURE_SCORE, FAR_BETTER * exact.score)};
    for (int64_t cell = SMALLEST_CELL; 2 * cell < end; cell++) {
        profile->length = side - side % cell;
        bool is_little = side % cell &&
                         side % cell <= sh_min(MOST_LEFT_OVER, cell / SMALLEST_CELL) &&
                         profile->length >= end;
        double score = is_little ? score_of(profile, cell) : 0;
        if (score > best.score && (!best.cell || cell % best.cell))
            best = (Choice){cell, score};
    }
    free(profiles[0].pixels);
    free(profiles[1].pixels);
    return best.cell ? best : exact;
}

SpritehitPixel grid_choose(const Sheet *sheet, const GridScores *own, const GridScores *others) {
    const int64_t sides[2] = {sheet->w, sheet->h};
    Choice choices[2] = {choose_along(own, others, 0, 0), choose_along(own, others, 1, 0)};
    int first = choices[1].score > choices[0].score;
    Choice sure = choices[first];
    bool is_one_of_two = 2 * sure.cell == sides[first] && choices[!first].score < CLEAR_SCORE;
    if (sure.score < (is_one_of_two ? SURE_SCORE : CLEAR_SCORE))
        return (SpritehitPixel){0};
    Choice other =
        allow_for_a_remainder(sheet, !first, choose_along(own, others, !first, sure.cell));
    if (other.score < FAIR_SCORE && (double)sides[!first] > LONGEST_UNCUT_SIDE * (double)sure.cell)
        return (SpritehitPixel){0};
    int64_t cell = other.score < (sides[!first] == sure.cell ? SURE_SCORE : FAIR_SCORE)
                       ? sides[!first]
                       : other.cell;
    return first ? (SpritehitPixel){cell, sure.cell} : (SpritehitPixel){sure.cell, cell};
}

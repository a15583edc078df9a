#include "record/lint.h"

#include "core/runs.h"

static const LintRecord *as_lint(const Record *record) {
    return (const LintRecord *)record;
}

static uint64_t count_of(const Record *record) {
    return spritehit_mask_count(as_lint(record)->pixels.figure.mask);
}

static const char *verdict(const Record *record) {
    return FLAW_NAMES[as_lint(record)->flaw];
}

static void add_values(Values *values, const Record *record) {
    add_frame_view(values, frame_of(record));
    add_word(values, FIELD_CHECK, verdict(record));
    add_count(values, FIELD_PIXELS, count_of(record));
    add_rect(values, FIELD_BOUNDS, spritehit_bounds(&as_lint(record)->pixels));
}

void lint_say_frame(Bytes *text, const Record *record) {
    const ReportedSprite *sprite = &frame_of(record)->sprite;
    if (!count_of(record))
        return;
    if (sprite->frame_name)
        say_between(text, "frame ", sprite->frame_name, ": ");
    else if (sprite->has_frame)
        say_format(text, "frame %u: ", sprite->frame_number);
}

/* The places of a flaw, each holding pixels that lie near each other. */
typedef struct Spots {
    SpritehitRect items[64];
    size_t count;
} Spots;

static bool add_to_spots(Spots *spots, SpritehitRect run, int64_t near) {
    for (size_t i = 0; i < spots->count;) {
        if (sh_rect_meet(sh_rect_grow(run, near), spots->items[i]).w) {
            run = sh_rect_join(run, spots->items[i]);
            spots->items[i] = spots->items[--spots->count];
        } else {
            i++;
        }
    }
    if (spots->count == COUNT_OF(spots->items))
        return false;
    spots->items[spots->count++] = run;
    return true;
}

static bool gather_spots(Spots *spots, const ShRuns *runs, int64_t near) {
    SpritehitRect all = runs->area;
    spots->count = 0;
    for (int64_t y = all.y; y < all.y + all.h; y++)
        for (ShRow row = sh_runs_row(runs, y); row.run < row.end; row.run += 2)
            if (!add_to_spots(spots,
                              (SpritehitRect){all.x + row.run[0], y, row.run[1] - row.run[0], 1},
                              near))
                return false;
    return true;
}

static int in_reading_order(const void *first, const void *second) {
    const SpritehitRect *a = first;
    const SpritehitRect *b = second;
    return a->y != b->y ? ORDER(a->y, b->y) : ORDER(a->x, b->x);
}

/* Where pixels are strewn over too many places, each spot takes in more of its neighbours. */
static Spots spots_of(const Record *record) {
    const SpritehitSprite *pixels = &as_lint(record)->pixels;
    Spots spots = {0};
    ShRuns runs;
    if (!sh_runs_find(&runs, sh_sprite(pixels), spritehit_bounds(pixels)))
        out_of_memory();
    for (int64_t near = 4; !gather_spots(&spots, &runs, near);)
        near *= 2;
    sh_runs_free(&runs);
    LIST_SORT(&spots, in_reading_order);
    return spots;
}

/* Where an image editor shows this part of the frame. An atlas may have turned or trimmed it. */
static SpritehitRect on_its_sheet(const FrameView *frame, SpritehitRect part) {
    SpritehitRect box = frame->sprite.mover.sprite.box;
    SpritehitPixel one;
    SpritehitPixel other;
    sh_cut_source(&frame->cut, part.x - box.x, part.y - box.y, &one);
    sh_cut_source(&frame->cut, part.x - box.x + part.w - 1, part.y - box.y + part.h - 1, &other);
    return sh_rect_join((SpritehitRect){one.x, one.y, 1, 1},
                        (SpritehitRect){other.x, other.y, 1, 1});
}

static void say_spots(Bytes *text, const Record *record) {
    enum { MOST_NAMED = 12 };
    const FrameView *frame = frame_of(record);
    Spots spots = spots_of(record);
    for (size_t i = 0; i < spots.count && i < MOST_NAMED; i++) {
        SpritehitRect spot = on_its_sheet(frame, spots.items[i]);
        say(text, i && i + 1 == spots.count ? " and " : ", ");
        if (sh_rect_area(spot) == 1) {
            say_format(text, "at %.0f,%.0f", (double)spot.x, (double)spot.y);
        } else {
            say(text, "within ");
            say_rect(text, spot);
        }
    }
    if (spots.count > MOST_NAMED) {
        say(text, " and in ");
        say_count(text, spots.count - MOST_NAMED, "more place");
    }
    say(text, frame->is_cut_out ? " of the sheet" : "");
}

static void say_sentence(Bytes *text, const Record *record) {
    static const struct {
        const char *noun, *what;
    } FAULTS[FLAW_COUNT] = {
        [FLAW_HALO] = {"pixel", " too faint to see, far from the art"},
        [FLAW_HAZE] = {"pixel", " that can hardly be seen, which is much of what is solid"},
        [FLAW_STRAY] = {"stray pixel", ", not joined to the rest of the art"},
        [FLAW_BLEED] = {"pixel", " of the art in another cell"}};
    Flaw flaw = as_lint(record)->flaw;
    lint_say_frame(text, record);
    if (as_lint(record)->words) {
        say(text, as_lint(record)->words);
        return;
    }
    say_count(text, count_of(record), FAULTS[flaw].noun);
    say(text, FAULTS[flaw].what);
    say_spots(text, record);
    const Slicing *cells = as_lint(record)->cells;
    if (flaw == FLAW_BLEED)
        say_format(text, ", if its cells are %dx%d%s", cells->cell_w, cells->cell_h,
                   cells->is_guessed ? " as guessed" : "");
}

static bool is_at_fault(const void *pixels, int64_t x, int64_t y) {
    return spritehit_covers(pixels, x, y);
}

/* Of a large image only the surroundings of the spots are in colour, which keeps a page small and
 * the flaw easy to find. */
static bool shows_only_spots(const Record *record) {
    enum { LARGE = 160 * 160, VERY_LARGE = 512 * 512 };
    return sh_rect_area(frame_focus(record).window) > (as_lint(record)->words ? VERY_LARGE : LARGE);
}

static Focus focus(const Record *record) {
    Focus whole = frame_focus(record);
    if (shows_only_spots(record) && count_of(record))
        whole.window = sh_rect_meet(whole.window,
                                    with_surroundings(spritehit_bounds(&as_lint(record)->pixels)));
    return whole;
}

static void draw_part(Painter *painter, const FrameView *frame, SpritehitRect part) {
    const SpritehitSprite *whole = &frame->sprite.mover.sprite;
    part = sh_rect_meet(part, whole->box);
    ShCut cut = sh_cut_plain(0, 0, frame->cut.frame_w, frame->cut.frame_h);
    cut.x = cut.sheet_x = (int32_t)(part.x - whole->box.x);
    cut.y = cut.sheet_y = (int32_t)(part.y - whole->box.y);
    cut.w = (int32_t)part.w;
    cut.h = (int32_t)part.h;
    SpritehitMask *mask = sh_cut_mask(&cut, frame->mask);
    if (!mask)
        out_of_memory();
    SpritehitSprite sprite = sh_mask_sprite(mask, (SpritehitPixel){whole->box.x, whole->box.y});
    paint_sprite(painter, &sprite, &frame->sprite.pixels, PLAIN_COLOUR);
    spritehit_mask_free(mask);
}

static void draw(Painter *painter, const Record *record) {
    enum { MOST_IN_COLOUR = 4, AROUND = 40 };
    const FrameView *frame = frame_of(record);
    Spots spots = count_of(record) && !frame->is_private ? spots_of(record) : (Spots){0};
    for (size_t i = 0; shows_only_spots(record) && i < spots.count && i < MOST_IN_COLOUR; i++)
        draw_part(painter, frame,
                  sh_rect_grow((SpritehitRect){spots.items[i].x, spots.items[i].y, 1, 1}, AROUND));
    frame_draw(painter, frame, !shows_only_spots(record));
    for (size_t i = 0; i < spots.count; i++) {
        SpritehitRect spot = spots.items[i];
        painter->mark(painter, spot, is_at_fault, &as_lint(record)->pixels, MARK_COLOUR);
        painter->point_out(painter, spot, MARK_COLOUR, spot.w + spot.h <= 4);
    }
}

/* The cells are those of a standard check's finding, since `check` prints both in one table. */
static void say_row(Bytes *text, const Record *record) {
    say(text, record->rule);
    say_next_cell(text);
    say(text, record->id);
    say_next_cell(text);
    say_sentence(text, record);
}

const RecordKind LINT_RECORD = {
    .name = "lint",
    .known_by = FIELD_CHECK,
    .outcome = always_fails,
    .add_values = add_values,
    .verdict = verdict,
    .say_subject = frame_say_subject,
    .say_sentence = say_sentence,
    .say_row = say_row,
    .picture = {frame_say_caption, focus, .draw = draw},
};

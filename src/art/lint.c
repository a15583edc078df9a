#include "art/lint.h"

#include "art/background.h"
#include "base/path.h"
#include "finding/baseline.h"
#include "finding/pass.h"
#include "record/lint.h"
#include "record/rule.h"

/* What is known of the present file. */
typedef struct Linter {
    SpritehitMask *bleed;
    bool has_solid, has_a_background;
    uint64_t failed_before;
} Linter;

static bool looks_for(const FrameVisit *visit, Flaw flaw) {
    return !(visit->file->settings.ignored >> flaw & 1);
}

/* The file in which a trial keeps its notes; NULL outside a trial. */
static ArtFile *file_on_trial(const FrameVisit *visit) {
    ArtFiles *files = visit->context;
    return files ? &files->list.items[visit->file - files->list.items] : NULL;
}

static void report(const FrameVisit *visit, Flaw flaw, const SpritehitMask *pixels,
                   const char *words) {
    if (file_on_trial(visit)) {
        file_on_trial(visit)->flaws |= 1U << flaw;
        return;
    }
    const ArtFile *file = visit->file;
    const char *path = visit->view.sprite.name;
    SpritehitRect box = visit->view.sprite.mover.sprite.box;
    LintRecord lint = {{{&LINT_RECORD, .file = path, .rule = FLAW_NAMES[flaw]}, &visit->view},
                       flaw,
                       sh_mask_sprite(pixels, (SpritehitPixel){box.x, box.y}),
                       words,
                       visit->run->world ? file->name : path_base_name(path),
                       &visit->loaded->frames->slicing};
    Record *record = &lint.common.record;
    record->severity = file->settings.warned >> flaw & 1 ? SEVERITY_WARNING : SEVERITY_ERROR;
    pass_weigh(visit->run, record);
    (pass_accepts(visit->run, record) ? run_emit_accepted : run_emit)(visit->run, record);
}

static void report_of_the_file(const FrameVisit *visit, Flaw flaw, const char *words) {
    SpritehitMask *none = spritehit_mask_from_rgba((uint8_t[4]){0}, 1, 1, 4, 0);
    if (!none)
        out_of_memory();
    report(visit, flaw, none, words);
    spritehit_mask_free(none);
}

/* One side agrees, and the other is neither half as long nor twice; or both nearly agree. */
static bool is_a_little_off(const Sheet *sheet, SpritehitPixel usual) {
    enum { NEARLY = 2 };
    int64_t across = llabs(sheet->w - usual.x);
    int64_t down = llabs(sheet->h - usual.y);
    if (across <= NEARLY && down <= NEARLY)
        return across || down;
    return (!across || !down) && 2 * across < usual.x && 2 * down < usual.y;
}

static void look_at_the_size(const FrameVisit *visit) {
    const FrameSet *frames = visit->loaded->frames;
    const Sheet *sheet = frames->asset->sheets.items;
    const Slicing *asked = &visit->loaded->spec->asset.slicing;
    const Slicing *grid = frames->slicing.cell_w ? &frames->slicing : asked;
    if (!asset_is_a_still_image(frames->asset))
        return;
    Bytes words = {0};
    SpritehitPixel usual =
        neighbours_usual_size(&visit->run->cache.neighbours, visit->view.sprite.name);
    bool is_in_whole_cells =
        frames->slicing.cell_w &&
        !grid_leaves_a_remainder(frames, (SpritehitRect){0, 0, sheet->w, sheet->h},
                                 &(SpritehitPixel){0});
    bool is_off_by_whole_cells =
        is_in_whole_cells && (asked->cell_w || !((sheet->w - usual.x) % grid->cell_w ||
                                                 (sheet->h - usual.y) % grid->cell_h));
    if (usual.x && is_a_little_off(sheet, usual) && !is_off_by_whole_cells)
        say_format(&words, "it is %dx%d, while the images beside it are %dx%d", sheet->w, sheet->h,
                   (int)usual.x, (int)usual.y);
    else if (grid->cell_w && !is_in_whole_cells)
        say_format(&words, "it is %dx%d, which is no multiple of its %dx%d cells", sheet->w,
                   sheet->h, grid->cell_w, grid->cell_h);
    if (words.count)
        report_of_the_file(visit, FLAW_SIZE, words.items);
    free(words.items);
}

/* A file that has lost its transparency is one mistake, however many frames it has. */
static bool look_for_a_background(const FrameVisit *visit, Linter *linter, Error *error) {
    Background background;
    if (!find_background(visit, &background, error))
        return false;
    if (!background.pixels)
        return true;
    Bytes words = {0};
    say_format(&words, "its background is solid #%06x, while the art beside it has transparency",
               background.colour);
    report(visit, FLAW_OPAQUE, background.pixels, words.items);
    linter->has_a_background = true;
    free(words.items);
    spritehit_mask_free(background.pixels);
    return true;
}

static bool find_bleed(const FrameVisit *visit, Linter *linter, SpritehitMask **found) {
    const FrameSet *frames = visit->loaded->frames;
    ShGrid grid;
    if (!visit->position && frame_set_grid(frames, &grid) &&
        !sh_find_bleed(frames->asset->sheets.items->firm, &grid, &linter->bleed))
        return false;
    return !linter->bleed || (*found = sh_cut_mask(&visit->view.cut, linter->bleed));
}

static bool find_haze(const FrameVisit *visit, SpritehitMask **found) {
    const FrameView *frame = &visit->view;
    const FrameSet *frames = visit->loaded->frames;
    const Sheet *sheet = &frames->asset->sheets.items[frame_set_at(frames, visit->position).sheet];
    SpritehitMask *distinct = sheet->distinct ? sh_cut_mask(&frame->cut, sheet->distinct) : NULL;
    bool ok = (distinct || !sheet->distinct) &&
              sh_find_haze(frame->mask, frame->firm, distinct ? distinct : frame->firm, found);
    spritehit_mask_free(distinct);
    return ok;
}

/* What spills in from the next cell is a speck too, and is reported only as the spill. */
static bool find_strays(const FrameVisit *visit, const SpritehitMask *bleed,
                        SpritehitMask **found) {
    if (!sh_find_strays(visit->view.firm, found))
        return false;
    SpritehitMask *all = *found;
    if (!all || !bleed)
        return true;
    bool ok = sh_find_others(all, bleed, found);
    spritehit_mask_free(all);
    return ok;
}

static bool look_at_the_pixels(const FrameVisit *visit, Linter *linter) {
    const FrameView *frame = &visit->view;
    SpritehitMask *found[FLAW_COUNT] = {0};
    uint64_t start = system_nanoseconds();
    bool ok =
        (!looks_for(visit, FLAW_BLEED) || find_bleed(visit, linter, &found[FLAW_BLEED])) &&
        (!looks_for(visit, FLAW_STRAY) ||
         find_strays(visit, found[FLAW_BLEED], &found[FLAW_STRAY])) &&
        (!looks_for(visit, FLAW_HALO) ||
         sh_find_halo(frame->mask, frame->firm, &found[FLAW_HALO])) &&
        (!looks_for(visit, FLAW_HAZE) || found[FLAW_HALO] || find_haze(visit, &found[FLAW_HAZE]));
    visit->run->totals.check_ns += system_nanoseconds() - start;
    for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
        if (ok && found[flaw] && spritehit_mask_count(found[flaw]))
            report(visit, flaw, found[flaw], NULL);
        spritehit_mask_free(found[flaw]);
    }
    return ok;
}

/* Frames that were not asked for count too. */
static bool is_empty(const FrameVisit *visit, const Linter *linter) {
    const Asset *asset = visit->loaded->frames->asset;
    bool any = linter->has_solid;
    for (size_t i = 0; visit->loaded->spec->asset.frame && i < asset->sheets.count; i++)
        any = any || spritehit_mask_count(asset->sheets.items[i].mask);
    return !any;
}

/* A project says all that is to be checked, so what it has ceased to look for is stale too. */
static void tell_the_baseline(const FrameVisit *visit) {
    Run *run = visit->run;
    Record place = {.file = visit->view.sprite.name};
    for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
        bool was_sought =
            looks_for(visit, flaw) && (flaw != FLAW_BLEED || visit->loaded->frames->slicing.cell_w);
        place.rule = FLAW_NAMES[flaw];
        if (was_sought || run->world)
            baseline_note_finished(run->baseline, &place);
    }
    place.rule = CHECKS[CHECK_UNREADABLE].name;
    if (run->world)
        baseline_note_finished(run->baseline, &place);
}

static void end_file(const FrameVisit *visit, const Linter *linter) {
    Run *run = visit->run;
    const char *file = visit->view.sprite.name;
    if (looks_for(visit, FLAW_EMPTY) && is_empty(visit, linter)) {
        FrameVisit first = *visit;
        loaded_describe(visit->loaded, 0, &first.view.sprite);
        first.view.sprite.name = file;
        report_of_the_file(&first, FLAW_EMPTY, "no pixel is solid, so it hits nothing");
    }
    if (file_on_trial(visit)) {
        file_on_trial(visit)->settings.grid = visit->loaded->frames->slicing;
        return;
    }
    if (run->baseline && !visit->loaded->spec->asset.frame)
        tell_the_baseline(visit);
    if (run->totals.failed == linter->failed_before)
        run_emit(run, &(RuleRecord){.record = {&RULE_RECORD, .file = file}}.record);
}

static bool lint_frame(const FrameVisit *visit, void *context, Error *error) {
    Linter *linter = context;
    if (!visit->view.mask)
        return FAIL(error, "lint is for images, not shapes");
    if (!visit->position) {
        spritehit_mask_free(linter->bleed);
        *linter = (Linter){.failed_before = visit->run->totals.failed};
    }
    if (!visit->position && looks_for(visit, FLAW_SIZE))
        look_at_the_size(visit);
    visit->run->totals.sprites++;
    linter->has_solid = linter->has_solid || spritehit_mask_count(visit->view.mask);
    if (looks_for(visit, FLAW_OPAQUE) && !linter->has_a_background &&
        !look_for_a_background(visit, linter, error))
        return false;
    if (!look_at_the_pixels(visit, linter))
        return FAIL_NO_MEMORY(error);
    if (visit->position + 1 == visit->count)
        end_file(visit, linter);
    return true;
}

static void release(void *state) {
    spritehit_mask_free(((Linter *)state)->bleed);
}

size_t lint_files(Run *run, const ArtFiles *files, FrameTask task) {
    Extras *extras = &run->cache.settings.extras;
    extras->firm = extras->distinct = true;
    task.visit = lint_frame;
    task.state_size = sizeof(Linter);
    task.release = release;
    return each_frame(run, files, task);
}

/* `check` will report the file. */
static void pass_over_failure(Run *run, const Error *error, const char *file) {
    (void)run;
    (void)error;
    (void)file;
}

void lint_on_trial(Run *run, ArtFiles *files) {
    lint_files(run, files, (FrameTask){.context = files, .tell_failure = pass_over_failure});
}

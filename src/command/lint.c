/* Art that will collide where nobody sees it. */
#include "record/lint.h"
#include "command/each_frame.h"
#include "finding/baseline.h"
#include "finding/pass.h"
#include "record/rule.h"

typedef struct Linter {
    unsigned ignored;
    /* These three are of the present file. */
    SpritehitMask *bleed;
    bool has_solid;
    uint64_t failed_before;
} Linter;

static void report(const FrameVisit *visit, Flaw flaw, const SpritehitMask *pixels) {
    SpritehitRect box = visit->view.sprite.mover.sprite.box;
    LintRecord lint = {
        {{&LINT_RECORD, .file = visit->view.sprite.name, .rule = FLAW_NAMES[flaw]}, &visit->view},
        flaw,
        sh_mask_sprite(pixels, (SpritehitPixel){box.x, box.y})};
    Record *record = &lint.common.record;
    pass_weigh(visit->run, record);
    (pass_accepts(visit->run, record) ? run_emit_accepted : run_emit)(visit->run, record);
}

static bool find_bleed(const FrameVisit *visit, Linter *linter, SpritehitMask **found) {
    const FrameSet *frames = visit->loaded->frames;
    ShGrid grid;
    if (!visit->position && frame_set_grid(frames, &grid) &&
        !sh_find_bleed(frames->asset->sheets.items->firm, &grid, &linter->bleed))
        return false;
    ShCut cut = frame_set_at(frames, visit->position).cut;
    return !linter->bleed || (*found = sh_cut_mask(&cut, linter->bleed));
}

static bool look_for(const FrameVisit *visit, Linter *linter, Flaw flaw) {
    const FrameView *frame = &visit->view;
    SpritehitMask *found = NULL;
    uint64_t start = system_nanoseconds();
    bool ok = flaw == FLAW_HALO    ? sh_find_halo(frame->mask, frame->firm, &found)
              : flaw == FLAW_STRAY ? sh_find_strays(frame->firm, &found)
                                   : find_bleed(visit, linter, &found);
    visit->run->totals.check_ns += system_nanoseconds() - start;
    if (found && spritehit_mask_count(found))
        report(visit, flaw, found);
    spritehit_mask_free(found);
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

static void end_file(const FrameVisit *visit, const Linter *linter) {
    Run *run = visit->run;
    const char *file = visit->view.sprite.name;
    if (!(linter->ignored >> FLAW_EMPTY & 1) && is_empty(visit, linter)) {
        FrameVisit first = *visit;
        loaded_describe(visit->loaded, 0, &first.view.sprite);
        first.view.sprite.name = file;
        report(&first, FLAW_EMPTY, visit->view.mask);
    }
    for (Flaw flaw = 0; run->baseline && !visit->loaded->spec->asset.frame && flaw < FLAW_COUNT;
         flaw++)
        if (!(linter->ignored >> flaw & 1) &&
            (flaw != FLAW_BLEED || visit->loaded->frames->slicing.cell_w))
            baseline_note_finished(run->baseline,
                                   &(Record){.file = file, .rule = FLAW_NAMES[flaw]});
    if (run->totals.failed == linter->failed_before)
        run_emit(run, &(RuleRecord){.record = {&RULE_RECORD, .file = file}}.record);
}

static bool lint_frame(const FrameVisit *visit, void *context, Error *error) {
    Linter *linter = context;
    if (!visit->view.mask)
        return FAIL(error, "lint is for images, not shapes");
    if (!visit->position) {
        spritehit_mask_free(linter->bleed);
        *linter = (Linter){visit->request->ignored, .failed_before = visit->run->totals.failed};
    }
    visit->run->totals.sprites++;
    linter->has_solid = linter->has_solid || spritehit_mask_count(visit->view.mask);
    for (Flaw flaw = FLAW_HALO; flaw < FLAW_COUNT; flaw++)
        if (!(linter->ignored >> flaw & 1) && !look_for(visit, linter, flaw))
            return FAIL_NO_MEMORY(error);
    if (visit->position + 1 == visit->count)
        end_file(visit, linter);
    return true;
}

static void release(void *state) {
    spritehit_mask_free(((Linter *)state)->bleed);
}

static void lint_all(Run *run, const Request *request) {
    Error error;
    run->totals.has_no_pairs = run->totals.has_severities = true;
    if (request->ignored == (1U << FLAW_COUNT) - 1) {
        error_set(&error, "every check is ignored, so nothing was checked");
        run_emit_error(run, &error, NULL);
    } else {
        each_frame(run, request, (FrameTask){lint_frame, sizeof(Linter), release});
    }
    run_add_to_extent(run, run->totals.sprites, "frame");
    pass_count_stale(run);
    run_emit_summary(run);
}

const Command LINT_COMMAND = {
    .name = "lint",
    .operands = "PATH...",
    .purpose = "what is wrong with this art?",
    .about =
        "Finds pixels that collide where nobody sees art: faint halos, stray specks, art that\n"
        "bleeds into the next cell, and images with nothing solid. A PATH may be a folder.\n",
    .examples = "spritehit lint art/\n"
                "spritehit lint tiles.png --grid 16x16 -o report.html\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .takes = TAKES_STRICT | TAKES_PICTURES | TAKES_GRID | TAKES_BASELINE | TAKES_UPDATE |
             TAKES_IGNORE | TAKES_EXCLUDE,
    .families = GIVES_VERDICTS | GIVES_FLAWS,
    .needs_firm = true,
    .run = lint_all,
};

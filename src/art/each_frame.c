#include "art/each_frame.h"

#include "art/work.h"
#include "run/crew.h"

#include <stdatomic.h>

typedef struct Walk {
    const ArtFiles *files;
    FrameTask task;
    size_t remainders; /* that have been found; only the thread whose turn it is may count one */
    atomic_size_t failures;
} Walk;

static Walk *walk_of(const ArtWorker *worker) {
    return worker->work->context;
}

FrameRecord frame_record(const FrameVisit *visit, const RecordKind *kind) {
    const FrameSet *frames = visit->loaded->frames;
    ShGrid grid;
    bool is_whole_sheet =
        frames && frame_set_grid(frames, &grid) && grid.count.x * grid.count.y == visit->count;
    return (FrameRecord){{kind, visit->is_the_only_file && visit->count == 1,
                          .frames = {visit->count, is_whole_sheet ? (uint32_t)grid.count.x : 0}},
                         &visit->view};
}

bool grid_leaves_a_remainder(const FrameSet *frames, SpritehitRect area, SpritehitPixel *covered) {
    ShGrid grid;
    if (!frames || !frame_set_grid(frames, &grid))
        return false;
    *covered = (SpritehitPixel){grid.cell.x + grid.cell.w + (grid.count.x - 1) * grid.step.x,
                                grid.cell.y + grid.cell.h + (grid.count.y - 1) * grid.step.y};
    /* A sheet may end with its margin, or with its spacing. */
    int64_t border = sh_max(grid.cell.x, grid.step.x - grid.cell.w);
    return area.x + area.w > covered->x + border || area.y + area.h > covered->y + border;
}

/* A grid for a folder of mixed sheets misses many of them, and a few show that well enough. */
static void note_remainder(const ArtWorker *worker, const LoadedSprite *loaded) {
    enum { MOST_NOTED = 3 };
    const Sheet *sheet = loaded->frames->asset->sheets.items;
    SpritehitPixel covered;
    if (!grid_leaves_a_remainder(loaded->frames, spritehit_mask_bounds(sheet->mask), &covered))
        return;
    run_await_turn(worker->run);
    if (++walk_of(worker)->remainders > MOST_NOTED)
        return;
    Bytes note = {0};
    say(&note, loaded->spec->asset.path);
    say_format(
        &note,
        ": whole %dx%d cells cover %dx%d of its %dx%d pixels, and there are solid ones in the remainder",
        loaded->frames->slicing.cell_w, loaded->frames->slicing.cell_h, (int)covered.x,
        (int)covered.y, sheet->w, sheet->h);
    say(&note, walk_of(worker)->remainders == MOST_NOTED
                   ? "; no more of these are told, and --grid auto suits sheets of mixed sizes"
                   : "");
    run_note(worker->run, note.items);
    free(note.items);
}

static bool visit_figure(const ArtWorker *worker, FrameVisit *visit, const SpritehitFigure *figure,
                         SpritehitRect declared, Error *error) {
    SpritehitPlacement placement = spritehit_default_placement(figure);
    placement.origin = (SpritehitVector){0};
    placement.position = (SpritehitVector){(double)-declared.x, (double)-declared.y};
    SpritehitSprite *sprite = &visit->view.sprite.mover.sprite;
    SpritehitStatus status = spritehit_place(figure, &placement, sprite);
    if (status)
        return FAIL(error, "%s", spritehit_status_message(status));
    visit->view.w = figure->mask ? declared.w : sprite->box.w;
    visit->view.h = figure->mask ? declared.h : sprite->box.h;
    return walk_of(worker)->task.visit(visit, worker->state, error);
}

/* Unlike a check's masks these are not kept, so that any number of frames fits in memory. */
static bool visit_frame(const ArtWorker *worker, FrameVisit *visit, Error *error) {
    const LoadedSprite *loaded = visit->loaded;
    FrameView *view = &visit->view;
    loaded_describe(loaded, visit->position, &view->sprite);
    if (!loaded->frames)
        return visit_figure(worker, visit, loaded->spec->shape, (SpritehitRect){0}, error);
    AssetFrame frame = frame_set_at(loaded->frames, visit->position);
    const Sheet *sheet = &loaded->frames->asset->sheets.items[frame.sheet];
    view->sprite.name = loaded->spec->asset.path;
    view->cut = frame.cut;
    view->is_cut_out = !sh_cut_is_whole(&frame.cut, sheet->mask);
    view->is_private = loaded->frames->asset->is_private;
    bool has_faint_pixels =
        sheet->firm && spritehit_mask_count(sheet->firm) < spritehit_mask_count(sheet->mask);
    SpritehitMask *mask = view->is_cut_out ? sh_cut_mask(&frame.cut, sheet->mask) : NULL;
    SpritehitMask *firm =
        view->is_cut_out && has_faint_pixels ? sh_cut_mask(&frame.cut, sheet->firm) : NULL;
    view->mask = view->is_cut_out ? mask : sheet->mask;
    view->firm = view->is_cut_out ? firm : sheet->firm;
    if (!has_faint_pixels)
        view->firm = view->mask;
    bool ok = (view->mask && view->firm) || FAIL_NO_MEMORY(error);
    if (ok) {
        SpritehitFigure figure = spritehit_mask_figure(view->mask);
        ok = visit_figure(worker, visit, &figure, frame.declared, error);
    }
    spritehit_mask_free(mask);
    spritehit_mask_free(firm);
    return ok;
}

static bool visit_sprite(const ArtWorker *worker, const ArtFile *file, const SpriteSpec *spec,
                         Error *error) {
    Run *run = worker->run;
    const FrameTask *task = &walk_of(worker)->task;
    LoadedSprite loaded = loaded_new(run, spec);
    if (!loaded_load(&loaded, run, error))
        return false;
    if ((spec->given & ~task->placing_keys) >> KEY_FLIP)
        run_note(run,
                 task->placing_keys
                     ? "a hit box follows origin, flip and scale, and no other part of a placement"
                     : "a frame is taken as it is before it is flipped, sized or turned");
    if (task->notes_remainders && loaded.frames)
        note_remainder(worker, &loaded);
    FrameVisit visit = {run,
                        task->context,
                        file,
                        &loaded,
                        .count = loaded_frame_count(&loaded),
                        .is_the_only_file = walk_of(worker)->files->list.count == 1};
    for (; visit.position < visit.count && !run->stopped; visit.position++)
        if (!visit_frame(worker, &visit, error))
            return FAIL_AT(error, spec->shape ? spec->label : spec->asset.path, 0);
    return true;
}

static void want_file(ArtWorker *worker, size_t item) {
    SpriteSpec spec;
    Error ignored;
    if (art_file_parse(&walk_of(worker)->files->list.items[item], &worker->arena, &spec,
                       &ignored) &&
        spec.asset.path)
        cache_want(&worker->run->cache, cache_entry(&worker->run->cache, &spec.asset));
}

static void visit_file(ArtWorker *worker, size_t item) {
    const FrameTask *task = &walk_of(worker)->task;
    const ArtFile *file = &walk_of(worker)->files->list.items[item];
    SpriteSpec spec;
    Error error;
    if (art_file_parse(file, &worker->arena, &spec, &error) &&
        visit_sprite(worker, file, &spec, &error))
        return;
    walk_of(worker)->failures++;
    if (task->tell_failure)
        task->tell_failure(worker->run, &error, file->text);
    else
        run_emit_error(worker->run, &error, NULL);
}

size_t each_frame(Run *run, const ArtFiles *files, FrameTask task) {
    Walk walk = {files, .task = task};
    art_work_do(run, &(ArtWork){files->list.count, &walk, want_file, visit_file, "done",
                                task.state_size, task.release, files->folders});
    return files->list.count - walk.failures;
}

/* What is solid in each frame of some sprites. */
#include "art/each_frame.h"
#include "base/escape.h"
#include "command/command.h"
#include "record/image.h"

static const char *list_names(Bytes *text, Words names) {
    for (size_t i = 0; i < names.count; i++) {
        say(text, i ? ", " : "[");
        say_quoted(text, words_at(names, i));
    }
    say(text, "]");
    return names.count ? text->items : NULL;
}

#define NAMES_IN(list) ((Words){(list).items, (list).count, sizeof *(list).items})

static bool describe(const FrameVisit *visit, void *context, Error *error) {
    (void)context;
    const FrameView *view = &visit->view;
    const SpritehitSprite *sprite = &view->sprite.mover.sprite;
    ImageRecord record = {frame_record(visit, &IMAGE_RECORD), .bounds = spritehit_bounds(sprite)};
    if (view->mask) {
        record.solid = spritehit_mask_count(view->mask);
        record.faint = record.solid - spritehit_mask_count(view->firm);
    } else {
        SpritehitResult result;
        SpritehitStatus status = spritehit_check(
            sprite, sprite, &(SpritehitQuery){.method = SPRITEHIT_BY_PIXEL}, &result);
        if (status)
            return FAIL(error, "%s", spritehit_status_message(status));
        record.solid = result.pixels;
        record.bounds = result.bounds;
    }
    Bytes texts[CONTENT_KINDS] = {{0}};
    Bytes grid = {0};
    const FrameSet *frames = visit->loaded->frames;
    AssetFrame frame = frames ? frame_set_at(frames, visit->position) : (AssetFrame){0};
    SpritehitVector pivot = {frame.pivot.x * (double)view->w, frame.pivot.y * (double)view->h};
    record.pivot = frame.has_pivot ? &pivot : NULL;
    if (frames && frames->slicing.is_guessed && frames->slicing.cell_w &&
        visit->position + 1 == visit->count)
        say_format(&grid, "%dx%d", frames->slicing.cell_w, frames->slicing.cell_h);
    record.guessed_grid = grid.items;
    if (frames && visit->position + 1 == visit->count) {
        const Asset *asset = frames->asset;
        const Words lists[] = {NAMES_IN(asset->tags), NAMES_IN(asset->layers),
                               NAMES_IN(asset->slices)};
        for (int i = 0; i < CONTENT_KINDS; i++)
            record.contents[i] = list_names(&texts[i], lists[i]);
    }
    run_emit(visit->run, &record.common.record);
    for (int i = 0; i < CONTENT_KINDS; i++)
        free(texts[i].items);
    free(grid.items);
    return true;
}

static void describe_all(Run *run, const Request *request) {
    ArtFiles files = {0};
    run->cache.settings.extras.firm = true;
    art_files_add_operands(&files, run, &request->operands, request->of_art);
    each_frame(run, &files, (FrameTask){describe, .notes_remainders = true});
    art_files_free(&files);
}

const Command INFO_COMMAND = {
    .name = "info",
    .operands = "SPRITE...",
    .purpose = "what is solid in these files?",
    .about = "Tells the size of each frame, and how much of it is solid. A folder means all the\n"
             "images below it.\n",
    .examples = "spritehit info ship.png\n"
                "spritehit info run.png --grid 32x32 --picture frames.png\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .takes = TAKES_SPRITES | TAKES_PICTURES | TAKES_GRID,
    .families = GIVES_FRAMES,

    .run = describe_all,
};

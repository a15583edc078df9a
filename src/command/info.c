/* What is solid in each frame of some sprites. */
#include "base/escape.h"
#include "command/each_frame.h"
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
    if (view->mask && visit->position + 1 == visit->count) {
        const Asset *asset = visit->loaded->frames->asset;
        const Words lists[] = {NAMES_IN(asset->tags), NAMES_IN(asset->layers),
                               NAMES_IN(asset->slices)};
        for (int i = 0; i < CONTENT_KINDS; i++)
            record.contents[i] = list_names(&texts[i], lists[i]);
    }
    run_emit(visit->run, &record.common.record);
    for (int i = 0; i < CONTENT_KINDS; i++)
        free(texts[i].items);
    return true;
}

static void describe_all(Run *run, const Request *request) {
    each_frame(run, request, (FrameTask){.visit = describe});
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
    .needs_firm = true,
    .run = describe_all,
};

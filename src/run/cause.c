#include "run/cause.h"

#include "run/pair.h"

static bool collide(Run *run, const PairRecord *pair, const SpritehitMover movers[2]) {
    Question question = *pair->question;
    question.expect = EXPECT_CLEAR;
    SpritehitEncounter encounter;
    return pair_verdict(run, &(PairQuery){&movers[0], &movers[1], &question, pair->steps},
                        &encounter) ||
           encounter.result.collide;
}

/* The firm masks came with the first reading, so this usual question costs no other. */
static bool firm_pixels_collide(Run *run, const PairRecord *pair,
                                const LoadedSprite *const loaded[2]) {
    SpritehitMover movers[2] = {pair->record.a->mover, pair->record.b->mover};
    Error error;
    for (int i = 0; i < 2; i++) {
        FrameSet *frames = loaded[i]->frames;
        if (!frames)
            continue;
        AssetFrame frame = frame_set_at(frames, 0);
        const SpritehitMask *firm = frames->asset->sheets.items[frame.sheet].firm;
        if (!firm || !(firm = asset_cut(frames->asset, firm, &frame.cut)) ||
            !loaded_place_mask(loaded[i], 0, firm, &movers[i], &error))
            return true;
    }
    return collide(run, pair, movers);
}

static bool collide_above(Run *run, const PairRecord *pair, const LoadedSprite *const loaded[2],
                          uint8_t threshold) {
    SpritehitMover movers[2];
    Error error;
    for (int i = 0; i < 2; i++) {
        SpriteSpec spec = *loaded[i]->spec;
        uint8_t own = spec.asset.has_threshold ? spec.asset.solidity.threshold
                                               : run->cache.settings.threshold;
        spec.asset.has_threshold = true;
        spec.asset.solidity.threshold = own > threshold ? own : threshold;
        LoadedSprite again = loaded_new(run, &spec);
        if (!loaded_load(&again, run, &error) ||
            !loaded_prepare(&again, run, pair->steps, &error) ||
            !loaded_place(&again, 0, &movers[i], &error))
            return true;
    }
    return collide(run, pair, movers);
}

/* A trimmed margin is clear, and the boxes that stand for slices are not the file's pixels. */
static bool has_no_clear_pixel(const LoadedSprite *loaded) {
    if (!loaded->frames || loaded->spec->asset.slice)
        return false;
    AssetFrame frame = frame_set_at(loaded->frames, 0);
    const Sheet *sheet = &loaded->frames->asset->sheets.items[frame.sheet];
    return frame.cut.w >= frame.cut.frame_w && frame.cut.h >= frame.cut.frame_h &&
           spritehit_mask_count(sheet->mask) == (uint64_t)sheet->w * (uint64_t)sheet->h;
}

void say_cause(Bytes *text, Run *run, const PairRecord *pair, const LoadedSprite *const loaded[2]) {
    const SpritehitResult *result = &pair->encounter.result;
    if (!result->collide || !looks_at_pixels(result->method) ||
        pair->question->expect == EXPECT_INSIDE)
        return;
    if (!firm_pixels_collide(run, pair, loaded)) {
        uint8_t low = 0;
        uint8_t high = FAINT_ALPHA;
        while (high - low > 1) {
            uint8_t middle = (uint8_t)((low + high) / 2);
            *(collide_above(run, pair, loaded, middle) ? &low : &high) = middle;
        }
        say_format(text, "only faint pixels hit; a threshold of %d clears it", high);
        return;
    }
    for (int i = 0; i < 2; i++)
        if (has_no_clear_pixel(loaded[i]) && !(i && loaded[0]->cached == loaded[1]->cached))
            say_between(text, text->count ? "; " : "", loaded[i]->spec->asset.path,
                        " has no clear pixel, so its whole box collides");
}

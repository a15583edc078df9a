#include "art/changes.h"

#include "art/difference.h"
#include "art/each_frame.h"
#include "art/work.h"
#include "record/rule.h"

/* One file in its two versions. */
typedef struct Pairing {
    Run *run;
    SpriteSpec specs[2];
    LoadedSprite loaded[2];
    Arena *arena;
} Pairing;

static const char *source_of(const SpriteSpec *spec) {
    return spec->shape || frames_of_the_mask(spec->asset.frame) ? spec->label : spec->asset.path;
}

static bool parse_both(Pairing *pairing, Versions versions, Error *error) {
    SpriteSpec *specs = pairing->specs;
    for (int side = 0; side < 2; side++)
        if (!art_file_parse(versions.of[side] ? versions.of[side] : versions.of[!side],
                            pairing->arena, &specs[side], error))
            return false;
    for (int side = 0; side < 2; side++) {
        SpriteSpec *spec = &specs[side];
        const SpriteSpec *other = &specs[!side];
        if (spec_moves(spec))
            return FAIL(error, "%s: diff is for sprites that stand still", spec->label);
        /* What is typed on only one of the two is meant for both. */
        if (!spec_has(spec, KEY_ORIGIN) && spec_has(other, KEY_ORIGIN)) {
            spec_mark(spec, KEY_ORIGIN);
            spec->placement.origin = other->placement.origin;
            spec->on_pivot = other->on_pivot;
            spec->origin_is_in_pixels = other->origin_is_in_pixels;
        }
        if (!spec_has(spec, KEY_GRID) && spec_has(other, KEY_GRID)) {
            slicing_take_grid(&spec->asset.slicing, &other->asset.slicing);
            spec->asset.slicing.is_loose = true;
        }
    }
    return true;
}

/* Two guesses could differ, and would then pair cells that have nothing to do with each other. So
 * the new file's serves both. */
static bool load_both(Pairing *pairing, Error *error) {
    Slicing *old_grid = &pairing->specs[OLD].asset.slicing;
    for (int side = NEW; side >= OLD; side--) {
        LoadedSprite *loaded = &pairing->loaded[side];
        *loaded = loaded_new(pairing->run, &pairing->specs[side]);
        if (!loaded_load(loaded, pairing->run, error))
            return false;
        if (loaded->frames && loaded->frames->asset->is_private)
            return FAIL(
                error,
                "%s: it leads to a file outside the project, which a report must not show; to compare it, name that file's folder with --search",
                loaded->spec->label);
        if (side == NEW && loaded->frames && old_grid->is_guessed &&
            loaded->frames->slicing.is_guessed && asset_is_a_still_image(loaded->frames->asset)) {
            slicing_take_grid(old_grid, &loaded->frames->slicing);
            old_grid->is_guessed = false;
            old_grid->is_loose = true;
        }
    }
    return true;
}

/* Whether the grid leaves out solid pixels, in which a change would go unseen. */
static bool leaves_art_out(const LoadedSprite *loaded) {
    return loaded->frames && !loaded->spec->asset.frame &&
           grid_leaves_a_remainder(loaded->frames,
                                   spritehit_mask_bounds(loaded->frames->asset->sheets.items->mask),
                                   &(SpritehitPixel){0});
}

static bool load_without_a_grid(Pairing *pairing, Error *error) {
    for (int side = 0; side < 2; side++)
        slicing_take_grid(&pairing->specs[side].asset.slicing, &(Slicing){0});
    return load_both(pairing, error);
}

static bool has_a_pivot(const LoadedSprite *loaded, uint32_t position) {
    return loaded->frames && frame_set_at(loaded->frames, position).has_pivot;
}

/* A frame as it is laid on the other. Its mask is not kept in the cache, so that any number of
 * frames fits in memory. */
typedef struct Laid {
    ReportedSprite sprite;
    SpritehitMask *own_mask;
} Laid;

static bool lay(const LoadedSprite *loaded, uint32_t position, bool by_pivots, Laid *laid,
                Error *error) {
    SpriteSpec spec = *loaded->spec;
    LoadedSprite placed = *loaded;
    placed.spec = &spec;
    spec.on_pivot |= by_pivots;
    loaded_describe(loaded, position, &laid->sprite);
    if (!loaded->frames)
        return loaded_place(&placed, position, &laid->sprite.mover, error);
    AssetFrame frame = frame_set_at(loaded->frames, position);
    const SpritehitMask *mask = loaded->frames->asset->sheets.items[frame.sheet].mask;
    if (!sh_cut_is_whole(&frame.cut, mask) &&
        !(mask = laid->own_mask = sh_cut_mask(&frame.cut, mask)))
        return FAIL_NO_MEMORY(error);
    return loaded_place_mask(&placed, position, mask, &laid->sprite.mover, error);
}

static bool compare_frames(const Pairing *pairing, const uint32_t positions[2], Error *error) {
    Run *run = pairing->run;
    const LoadedSprite *loaded = pairing->loaded;
    bool by_pivots = !spec_has(loaded[NEW].spec, KEY_ORIGIN) &&
                     has_a_pivot(&loaded[OLD], positions[OLD]) &&
                     has_a_pivot(&loaded[NEW], positions[NEW]);
    Laid old = {0};
    Laid now = {0};
    ChangeRecord change = {.record = {&CHANGE_RECORD, .file = source_of(loaded[NEW].spec),
                                      .a = &old.sprite, .b = &now.sprite}};
    uint64_t start = system_nanoseconds();
    bool ok = lay(&loaded[OLD], positions[OLD], by_pivots, &old, error) &&
              lay(&loaded[NEW], positions[NEW], by_pivots, &now, error) &&
              (measure_change(&old.sprite.mover.sprite, &now.sprite.mover.sprite, &change, error) ||
               FAIL_AT(error, change.record.file, 0));
    run->totals.check_ns += system_nanoseconds() - start;
    run->totals.sprites++;
    if (ok && change_distance(&change) > run->settings.question.tolerance)
        run_emit(run, &change.record);
    spritehit_mask_free(old.own_mask);
    spritehit_mask_free(now.own_mask);
    return ok;
}

static bool tell_of_a_removed_frame(const Pairing *pairing, uint32_t position, Error *error) {
    Laid old = {0};
    ChangeRecord change = {
        .record = {&CHANGE_RECORD, .file = source_of(&pairing->specs[NEW]), .a = &old.sprite}};
    bool ok = lay(&pairing->loaded[OLD], position, false, &old, error);
    if (ok) {
        change.lost = old.sprite.mover.sprite.figure.mask
                          ? spritehit_mask_count(old.sprite.mover.sprite.figure.mask)
                          : 0;
        run_emit(pairing->run, &change.record);
    }
    spritehit_mask_free(old.own_mask);
    return ok;
}

enum { NO_PARTNER = -1 };

static const char *name_at(const LoadedSprite *loaded, uint32_t position) {
    return loaded->frames ? frame_set_at(loaded->frames, position).name : NULL;
}

/*
 * For each new frame, the position of the old one of its name. Frames that have the same name pair
 * off in order. Where the two share no name, as after an export under another, they pair by number.
 */
static int64_t *find_partners(Pairing *pairing) {
    const LoadedSprite *loaded = pairing->loaded;
    uint32_t counts[2] = {loaded_frame_count(&loaded[OLD]), loaded_frame_count(&loaded[NEW])};
    int64_t *partners = ARENA_NEW(pairing->arena, int64_t, counts[NEW]);
    bool has_names = name_at(&loaded[OLD], 0) && name_at(&loaded[NEW], 0);
    void **next_of_that_name = ARENA_NEW(pairing->arena, void *, has_names ? counts[OLD] : 0);
    Table first_by_name = {0};
    for (uint32_t i = counts[OLD]; has_names && i--;) {
        void **first =
            table_slot(&first_by_name, name_at(&loaded[OLD], i), strlen(name_at(&loaded[OLD], i)));
        next_of_that_name[i] = *first;
        *first = &next_of_that_name[i];
    }
    bool shares_a_name = false;
    for (uint32_t i = 0; has_names && i < counts[NEW]; i++) {
        void **first =
            table_slot(&first_by_name, name_at(&loaded[NEW], i), strlen(name_at(&loaded[NEW], i)));
        void **old = *first;
        partners[i] = old ? old - next_of_that_name : NO_PARTNER;
        shares_a_name |= old != NULL;
        *first = old ? *old : NULL;
    }
    for (uint32_t i = 0; !shares_a_name && i < counts[NEW]; i++)
        partners[i] = i < counts[OLD] ? (int64_t)i : NO_PARTNER;
    table_free(&first_by_name, NULL);
    return partners;
}

static bool compare_files(Pairing *pairing, Error *error) {
    Run *run = pairing->run;
    const int64_t *partners = find_partners(pairing);
    uint32_t old_count = loaded_frame_count(&pairing->loaded[OLD]);
    bool *is_kept = ARENA_NEW(pairing->arena, bool, old_count);
    for (uint32_t i = 0; i < loaded_frame_count(&pairing->loaded[NEW]) && !run->stopped; i++) {
        run->totals.added += partners[i] == NO_PARTNER;
        if (partners[i] == NO_PARTNER)
            continue;
        is_kept[partners[i]] = true;
        if (!compare_frames(pairing, (uint32_t[]){(uint32_t)partners[i], i}, error))
            return false;
    }
    for (uint32_t i = 0; i < old_count && !run->stopped; i++)
        if (!is_kept[i] && !tell_of_a_removed_frame(pairing, i, error))
            return false;
    return true;
}

/* A sprite's collision mask can change while its art does not. */
static bool compare_masks(Pairing *pairing, Error *error) {
    for (int side = 0; side < 2; side++)
        if (!pairing->loaded[side].frames ||
            !pairing->loaded[side].frames->asset->has_a_collision_mask ||
            pairing->specs[side].asset.frame)
            return true;
    for (int side = 0; side < 2; side++) {
        SpriteSpec *spec = &pairing->specs[side];
        spec->asset.frame = "mask";
        spec->label = arena_format(pairing->arena, "%s#mask", spec->asset.path);
    }
    return load_without_a_grid(pairing, error) && compare_files(pairing, error);
}

static bool compare_art_and_masks(Pairing *pairing, Error *error) {
    Run *run = pairing->run;
    uint64_t failed_before = run->totals.failed;
    const char *source = source_of(&pairing->specs[NEW]);
    bool needs_whole_images =
        leaves_art_out(&pairing->loaded[OLD]) || leaves_art_out(&pairing->loaded[NEW]);
    if ((needs_whole_images && !load_without_a_grid(pairing, error)) ||
        !compare_files(pairing, error) ||
        (run->totals.failed == failed_before && !compare_masks(pairing, error)))
        return false;
    if (run->totals.failed == failed_before)
        run_emit(run, &(RuleRecord){.record = {&RULE_RECORD, .file = source}}.record);
    return true;
}

static void tell_of_a_removed_file(const Pairing *pairing) {
    const Asset *asset = pairing->loaded[OLD].frames->asset;
    ChangeRecord change = {.record = {&GONE_FILE_RECORD, .file = source_of(&pairing->specs[OLD])}};
    for (size_t i = 0; i < asset->sheets.count; i++)
        change.lost += spritehit_mask_count(asset->sheets.items[i].mask);
    run_emit(pairing->run, &change.record);
}

/* A file that is new is read too, since a damaged one must not pass. */
static bool compare(Pairing *pairing, Versions versions, Error *error) {
    if (!parse_both(pairing, versions, error) || !load_both(pairing, error))
        return false;
    if (!versions.of[NEW])
        tell_of_a_removed_file(pairing);
    pairing->run->totals.added += !versions.of[OLD];
    return !versions.of[OLD] || !versions.of[NEW] || compare_art_and_masks(pairing, error);
}

static Versions versions_at(const ArtWorker *worker, size_t item) {
    return ((const Comparisons *)worker->work->context)->items[item];
}

static void want_both(ArtWorker *worker, size_t item) {
    Pairing pairing = {worker->run, .arena = &worker->arena};
    Error ignored;
    if (parse_both(&pairing, versions_at(worker, item), &ignored))
        load_both(&pairing, &ignored);
}

static void visit_both(ArtWorker *worker, size_t item) {
    Error error;
    if (!compare(&(Pairing){worker->run, .arena = &worker->arena}, versions_at(worker, item),
                 &error))
        run_emit_error(worker->run, &error, NULL);
}

void compare_versions(Run *run, const Comparisons *comparisons, Strings folders) {
    art_work_do(run, &(ArtWork){comparisons->count, (void *)comparisons, want_both, visit_both,
                                "compared", .folders = folders});
}

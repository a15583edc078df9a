#include "art/hit_box.h"

#include "base/path.h"
#include "core/draw.h"

enum { POINTS_OF_A_CIRCLE = 96 };

typedef struct Fitting {
    SpritehitOutline outline;
    Bytes json, typed;
    /* These are of the frames so far that are to get one hit box. */
    SpritehitMask *art;
    SpritehitVector corner; /* where that mask's frame starts */
    ShExtent extent;        /* round their solid pixels */
} Fitting;

static void say_polygons(Fitting *fitting) {
    const SpritehitOutline *outline = &fitting->outline;
    for (size_t polygon = 0, i = 0; polygon < outline->count; polygon++) {
        say(&fitting->json, polygon ? ",{\"polygon\":" : "{\"polygon\":");
        say(&fitting->typed, polygon ? " polygon" : "polygon");
        for (size_t first = i; i < outline->ends[polygon]; i++) {
            SpritehitVector at = outline->points[i];
            say_format(&fitting->json, "%c[%.12g,%.12g]", i == first ? '[' : ',', at.x, at.y);
            say_format(&fitting->typed, "%c%.12g:%.12g", i == first ? ':' : '/', at.x, at.y);
        }
        say(&fitting->json, "]}");
    }
}

/* Adding 0 turns a negative zero into a plain one. */
static SpritehitVector scaled(SpritehitVector point, SpritehitVector scale) {
    return (SpritehitVector){point.x * scale.x + 0.0, point.y * scale.y + 0.0};
}

static void reverse(SpritehitVector *first, SpritehitVector *last) {
    for (; first < last; first++, last--) {
        SpritehitVector kept = *first;
        *first = *last;
        *last = kept;
    }
}

static SpritehitStatus fit_polygons(Fitting *fitting, const HitBoxRequest *request,
                                    SpritehitVector scale) {
    SpritehitOutline *outline = &fitting->outline;
    SpritehitStatus status = spritehit_outline(fitting->art, request->most_points,
                                               request->kind == HIT_BOX_HULL, outline);
    ShExtent art = fitting->extent;
    for (size_t polygon = 0, first = 0; polygon < outline->count;
         first = outline->ends[polygon++]) {
        for (size_t i = first; i < outline->ends[polygon]; i++) {
            SpritehitVector at = sh_plus(outline->points[i], fitting->corner);
            outline->points[i] = scaled((SpritehitVector){sh_most(art.x0, sh_least(at.x, art.x1)),
                                                          sh_most(art.y0, sh_least(at.y, art.y1))},
                                        scale);
        }
        /* A mirror would leave it anticlockwise. */
        if (scale.x * scale.y < 0)
            reverse(&outline->points[first], &outline->points[outline->ends[polygon] - 1]);
    }
    outline->area *= fabs(scale.x * scale.y);
    say_polygons(fitting);
    return status;
}

static void fit_rect(Fitting *fitting, SpritehitVector scale) {
    ShExtent art = fitting->extent;
    ShExtent box = sh_extent_join(sh_extent_at(scaled((SpritehitVector){art.x0, art.y0}, scale)),
                                  sh_extent_at(scaled((SpritehitVector){art.x1, art.y1}, scale)));
    double w = box.x1 - box.x0;
    double h = box.y1 - box.y0;
    fitting->outline = (SpritehitOutline){
        1, {4}, {{box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}}, w * h};
    say_format(&fitting->json, "{\"rect\":[%.12g,%.12g],\"x\":%.12g,\"y\":%.12g}", w, h, box.x0,
               box.y0);
    say_format(&fitting->typed, "rect:%.12gx%.12g@%.12g,%.12g", w, h, box.x0, box.y0);
}

/* It is rounded to a millionth, and so that it still holds every texel. */
static SpritehitStatus fit_circle(Fitting *fitting, SpritehitVector scale, OutlineRecord *record) {
    SpritehitVector exact;
    double radius;
    SpritehitStatus status = spritehit_enclosing_circle(fitting->art, &exact, &radius);
    exact = scaled(sh_plus(exact, fitting->corner), scale);
    radius *= sh_most(fabs(scale.x), fabs(scale.y));
    SpritehitVector centre = record->centre =
        (SpritehitVector){round(exact.x * 1e6) / 1e6, round(exact.y * 1e6) / 1e6};
    radius = record->radius = ceil((radius + sh_length(sh_minus(centre, exact))) * 1e6) / 1e6;
    fitting->outline = (SpritehitOutline){1, {POINTS_OF_A_CIRCLE}, .area = SH_PI * radius * radius};
    for (int i = 0; i < POINTS_OF_A_CIRCLE; i++)
        fitting->outline.points[i] =
            sh_plus(centre, sh_times(sh_direction(360.0 * i / POINTS_OF_A_CIRCLE), radius));
    say_format(&fitting->json, "{\"circle\":%.12g,\"x\":%.12g,\"y\":%.12g}", radius, centre.x,
               centre.y);
    say_format(&fitting->typed, "circle:%.12g@%.12g,%.12g", radius, centre.x, centre.y);
    return status;
}

/* Places the frame by its origin and its flip, and by its scale too if that is asked for. */
static bool place(const FrameVisit *visit, bool is_scaled, SpritehitMover *mover, Error *error) {
    const SpriteSpec *typed = visit->loaded->spec;
    SpriteSpec spec = *typed;
    LoadedSprite loaded = *visit->loaded;
    loaded.spec = &spec;
    spec.given &= ~(1U << KEY_SIZE);
    spec.placement.position = (SpritehitVector){0};
    spec.placement.rotate = 0;
    spec.placement.matrix = (SpritehitMatrix){1, 0, 0, 1, 0, 0};
    spec.placement.scale = is_scaled ? typed->placement.scale : (SpritehitVector){1, 1};
    return loaded_place_mask(&loaded, visit->position, visit->view.mask, mover, error);
}

static ShExtent extent_of_the_solid(const SpritehitSprite *sprite) {
    SpritehitMatrix to_world = sh_world_matrix(sprite);
    return sh_transform_extent(&to_world, sh_extent_of(spritehit_mask_bounds(sprite->figure.mask)));
}

/* The mask that all the parts cover, whose frame starts at the corner of `all`. NULL past the
 * limits. */
static SpritehitMask *mask_of_parts(const SpritehitSprite *parts, size_t count,
                                    SpritehitRect *all) {
    SpritehitSprite joined;
    SpritehitGroup *group = spritehit_group_new(parts, count, &joined);
    ShBitmap bitmap = {0};
    *all = (SpritehitRect){0};
    for (size_t i = 0; i < count; i++)
        *all = sh_rect_join(*all, spritehit_bounds(&parts[i]));
    SpritehitMask *mask =
        group && sh_size_allowed(all->w, all->h) && sh_draw(sh_sprite(&joined), *all, &bitmap)
            ? sh_mask_from_bitmap(&bitmap, (SpritehitPixel){0}, bitmap.w, bitmap.h)
            : NULL;
    sh_bitmap_free(&bitmap);
    spritehit_group_free(group);
    return mask;
}

/* A frame whose origin puts it between the pixels of the earlier ones is added on both sides. */
static bool take_in(Fitting *fitting, const FrameVisit *visit, Error *error) {
    SpritehitMover mover;
    if (!place(visit, false, &mover, error))
        return false;
    if (!spritehit_mask_count(visit->view.mask))
        return true;
    ShExtent own = extent_of_the_solid(&mover.sprite);
    SpritehitSprite parts[5];
    size_t count = 0;
    if (fitting->art)
        parts[count++] = sh_mask_sprite(fitting->art, (SpritehitPixel){0});
    else
        fitting->corner = (SpritehitVector){own.x0, own.y0};
    fitting->extent = fitting->art ? sh_extent_join(fitting->extent, own) : own;
    SpritehitVector at = {round((own.x0 - fitting->corner.x) * 1e6) / 1e6,
                          round((own.y0 - fitting->corner.y) * 1e6) / 1e6};
    for (int side = 0; side < 4; side++) {
        parts[count] = mover.sprite;
        spritehit_move(&parts[count++],
                       (SpritehitVector){(side % 2 ? ceil(at.x) : floor(at.x)) - own.x0,
                                         (side / 2 ? ceil(at.y) : floor(at.y)) - own.y0});
    }
    SpritehitRect all;
    SpritehitMask *art = mask_of_parts(parts, count, &all);
    spritehit_mask_free(fitting->art);
    fitting->art = art;
    fitting->corner = sh_plus(fitting->corner, (SpritehitVector){(double)all.x, (double)all.y});
    return art || FAIL(error, "its frames lie too far apart to unite, or memory ran out");
}

/* The picture of a union shows the pixels of all its frames. */
static bool show_as_placed(const Fitting *fitting, const FrameVisit *visit, FrameView *view,
                           Error *error) {
    const HitBoxRequest *request = visit->context;
    if (visit->file->name && !view->sprite.has_frame)
        view->sprite.frame_name = path_base_name(visit->file->name);
    view->sprite.has_frame &= !request->unites;
    if (!request->unites || !fitting->art)
        return place(visit, true, &view->sprite.mover, error);
    SpritehitFigure figure = spritehit_mask_figure(fitting->art);
    SpritehitPlacement placement = spritehit_default_placement(&figure);
    placement.scale = visit->loaded->spec->placement.scale;
    placement.position = scaled(fitting->corner, placement.scale);
    view->sprite.pixels.rgba = NULL;
    SpritehitStatus status = spritehit_place(&figure, &placement, &view->sprite.mover.sprite);
    return !status || FAIL(error, "%s", spritehit_status_message(status));
}

static bool find_tiling(const FrameVisit *visit, Tiling *tiling, Error *error) {
    const SpriteSpec *spec = visit->loaded->spec;
    const FrameSet *frames = visit->loaded->frames;
    bool unites = ((const HitBoxRequest *)visit->context)->unites;
    if (!asset_is_a_still_image(frames->asset) || frames->asset->layers.count ||
        !file_stamp(spec->asset.path, &(FileStamp){0}))
        return FAIL(
            error,
            "a tile of Tiled's needs a still image or a sheet with a grid, in a file of its own");
    if (spec->given >> KEY_CROP || (unites && spec->asset.frame))
        return FAIL(
            error,
            "Tiled measures from the corner of a whole tile, so it takes no crop or placement, and --union takes all the frames");
    *tiling = (Tiling){frames->asset->sheets.items, frames->slicing,
                       unites ? 0 : visit->view.sprite.frame_number, unites ? visit->count : 1,
                       visit->is_the_only_file};
    return true;
}

static bool emit(Fitting *fitting, const FrameVisit *visit, Error *error) {
    const HitBoxRequest *request = visit->context;
    SpritehitVector scale = visit->loaded->spec->placement.scale;
    FrameView view = visit->view;
    OutlineRecord record = {frame_record(visit, &OUTLINE_RECORD), request->kind, &fitting->outline,
                            .is_a_union = request->unites};
    record.common.frame = &view;
    if (request->unites)
        record.common.record = (Record){&OUTLINE_RECORD, .alone = visit->is_the_only_file};
    if (!show_as_placed(fitting, visit, &view, error) ||
        (visit->run->settings.makes_tiles && !find_tiling(visit, &record.tiling, error)))
        return false;
    SpritehitStatus status = SPRITEHIT_OK;
    say(say_anew(&fitting->json), "[");
    say_anew(&fitting->typed);
    if (!fitting->art)
        fitting->outline.area = (double)(fitting->outline.count = 0);
    else if (request->kind <= HIT_BOX_HULL)
        status = fit_polygons(fitting, request, scale);
    else if (request->kind == HIT_BOX_RECT)
        fit_rect(fitting, scale);
    else
        status = fit_circle(fitting, scale, &record);
    if (status)
        return FAIL(error, "%s", spritehit_status_message(status));
    say(&fitting->json, "]");
    record.json = fitting->json.items;
    record.typed = fitting->typed.items;
    record.solid =
        fitting->art ? (double)spritehit_mask_count(fitting->art) * fabs(scale.x * scale.y) : 0;
    record.extra = fitting->outline.area - record.solid;
    run_emit(visit->run, &record.common.record);
    return true;
}

static bool fit(const FrameVisit *visit, void *context, Error *error) {
    Fitting *fitting = context;
    bool unites = ((const HitBoxRequest *)visit->context)->unites;
    if (!visit->view.mask)
        return FAIL(error, "outline is for images, not shapes");
    if (!unites || !visit->position) {
        spritehit_mask_free(fitting->art);
        fitting->art = NULL;
    }
    return take_in(fitting, visit, error) &&
           ((unites && visit->position + 1 < visit->count) || emit(fitting, visit, error));
}

static void release(void *state) {
    Fitting *fitting = state;
    free(fitting->json.items);
    free(fitting->typed.items);
    spritehit_mask_free(fitting->art);
}

void fit_hit_boxes(Run *run, const ArtFiles *files, HitBoxRequest request) {
    each_frame(run, files,
               (FrameTask){fit, &request, sizeof(Fitting), release,
                           1U << KEY_FLIP | 1U << KEY_ORIGIN | 1U << KEY_SCALE,
                           .notes_remainders = true});
}

/* A hit box for each frame of some sprites. */
#include "record/outline.h"
#include "command/each_frame.h"

enum { USUAL_POINTS = 16, POINTS_OF_A_CIRCLE = 96 };

typedef struct Fitting {
    const Request *request;
    SpritehitOutline outline;
    Bytes json, typed;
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

static SpritehitStatus fit_polygons(Fitting *fitting, const FrameView *frame,
                                    SpritehitVector corner) {
    const Request *request = fitting->request;
    SpritehitOutline *outline = &fitting->outline;
    SpritehitStatus status =
        spritehit_outline(frame->mask, request->most_points ? request->most_points : USUAL_POINTS,
                          request->hit_box == HIT_BOX_HULL, outline);
    for (size_t i = 0; outline->count && i < outline->ends[outline->count - 1]; i++)
        outline->points[i] = sh_plus(outline->points[i], corner);
    say_polygons(fitting);
    return status;
}

static void fit_rect(Fitting *fitting, const FrameView *frame) {
    ShExtent box = sh_extent_of(spritehit_bounds(&frame->sprite.mover.sprite));
    double w = box.x1 - box.x0;
    double h = box.y1 - box.y0;
    fitting->outline = (SpritehitOutline){
        1, {4}, {{box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}}, w * h};
    say_format(&fitting->json, "{\"rect\":[%g,%g],\"x\":%g,\"y\":%g}", w, h, box.x0, box.y0);
    say_format(&fitting->typed, "rect:%gx%g@%g,%g", w, h, box.x0, box.y0);
}

/* It is rounded to a millionth, and so that it still holds every texel. */
static SpritehitStatus fit_circle(Fitting *fitting, const FrameView *frame,
                                  SpritehitVector corner) {
    SpritehitVector exact;
    double radius;
    SpritehitStatus status = spritehit_enclosing_circle(frame->mask, &exact, &radius);
    exact = sh_plus(exact, corner);
    SpritehitVector centre = {round(exact.x * 1e6) / 1e6, round(exact.y * 1e6) / 1e6};
    radius = ceil((radius + sh_length(sh_minus(centre, exact))) * 1e6) / 1e6;
    fitting->outline = (SpritehitOutline){1, {POINTS_OF_A_CIRCLE}, .area = SH_PI * radius * radius};
    for (int i = 0; i < POINTS_OF_A_CIRCLE; i++)
        fitting->outline.points[i] =
            sh_plus(centre, sh_times(sh_direction(360.0 * i / POINTS_OF_A_CIRCLE), radius));
    say_format(&fitting->json, "{\"circle\":%.12g,\"x\":%.12g,\"y\":%.12g}", radius, centre.x,
               centre.y);
    say_format(&fitting->typed, "circle:%.12g@%.12g,%.12g", radius, centre.x, centre.y);
    return status;
}

static bool fit(const FrameVisit *visit, void *context, Error *error) {
    Fitting *fitting = context;
    fitting->request = visit->request;
    const FrameView *frame = &visit->view;
    if (!frame->mask)
        return FAIL(error, "outline is for images, not shapes");
    SpritehitRect box = frame->sprite.mover.sprite.box;
    SpritehitVector corner = {(double)box.x, (double)box.y};
    uint64_t solid = spritehit_mask_count(frame->mask);
    SpritehitStatus status = SPRITEHIT_OK;
    say(say_anew(&fitting->json), "[");
    say_anew(&fitting->typed);
    if (!solid || fitting->request->hit_box <= HIT_BOX_HULL)
        status = fit_polygons(fitting, frame, corner);
    else if (fitting->request->hit_box == HIT_BOX_RECT)
        fit_rect(fitting, frame);
    else
        status = fit_circle(fitting, frame, corner);
    if (status)
        return FAIL(error, "%s", spritehit_status_message(status));
    say(&fitting->json, "]");
    OutlineRecord record = {frame_record(visit, &OUTLINE_RECORD),
                            &fitting->outline,
                            fitting->json.items,
                            fitting->typed.items,
                            solid,
                            fitting->outline.area - (double)solid};
    run_emit(visit->run, &record.common.record);
    return true;
}

static void release(void *state) {
    free(((Fitting *)state)->json.items);
    free(((Fitting *)state)->typed.items);
}

static void fit_all(Run *run, const Request *request) {
    each_frame(run, request, (FrameTask){fit, sizeof(Fitting), release});
}

const Command OUTLINE_COMMAND = {
    .name = "outline",
    .operands = "SPRITE...",
    .purpose = "which hit box fits?",
    .about = "Fits a hit box round the solid pixels of each frame. A folder means all the images\n"
             "below it.\n",
    .examples = "spritehit outline ship.png --max-points 8\n"
                "spritehit outline run.png --grid 32x32 --shape rect --json\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .takes = TAKES_SPRITES | TAKES_PICTURES | TAKES_GRID | TAKES_HIT_BOX,
    .families = GIVES_OUTLINES,
    .needs_firm = true,
    .run = fit_all,
};

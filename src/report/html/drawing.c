#include "report/html/drawing.h"

#include "base/escape.h"
#include "base/phrases.h"

enum { STEPS_OF_A_PIXEL = 256, FULL_ALBUM = 48 << 20 };

void album_open(Album *album, Writer *out) {
    *album = (Album){{"drawings", .out = out}, .pictures.shelf = {"pictures", .out = out}};
}

bool album_is_full(const Album *album) {
    return album->drawings.written + album->pictures.shelf.written > FULL_ALBUM;
}

void album_close(Album *album) {
    shelf_close(&album->drawings);
    shelf_close(&album->pictures.shelf);
}

/* Adds a number, after a comma unless it is the first of its list. */
static void say_number(Bytes *json, int64_t number) {
    LIST_RESERVE(json, INTEGER_ROOM + 2);
    if (json->items[json->count - 1] != '[')
        json->items[json->count++] = ',';
    json->count = (size_t)(format_integer(json->items + json->count, number) - json->items);
}

static void say_box(Bytes *json, SpritehitRect box) {
    const int64_t numbers[] = {box.x, box.y, box.w, box.h};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        say_number(json, numbers[i]);
}

/* As an SVG path. */
static void say_points(Bytes *json, const SpritehitVector *points, size_t count,
                       SpritehitVector corner, bool is_closed) {
    for (size_t i = 0; i < count; i++)
        say_format(json, "%c%.9g %.9g", i ? 'L' : 'M', points[i].x - corner.x,
                   points[i].y - corner.y);
    say(json, is_closed ? "Z" : "");
}

static void say_path(Bytes *json, const SpritehitFigure *figure) {
    if (figure->points) {
        say_points(json, figure->points, figure->point_count, figure->corner,
                   figure->kind == SPRITEHIT_POLYGON);
        return;
    }
    /* A circle, an ellipse and a capsule are all a box with four round corners. */
    SpritehitVector r = {figure->w / 2, figure->h / 2};
    if (figure->kind == SPRITEHIT_CAPSULE)
        r.x = r.y = sh_least(r.x, r.y);
    const SpritehitVector ends[] = {{figure->w - r.x, 0},
                                    {figure->w, r.y},
                                    {figure->w, figure->h - r.y},
                                    {figure->w - r.x, figure->h},
                                    {r.x, figure->h},
                                    {0, figure->h - r.y},
                                    {0, r.y},
                                    {r.x, 0}};
    for (size_t i = 0; i < COUNT_OF(ends); i += 2)
        say_format(json, "%c%.9g %.9gA%.9g %.9g 0 0 1 %.9g %.9g", i ? 'L' : 'M', ends[i].x,
                   ends[i].y, r.x, r.y, ends[i + 1].x, ends[i + 1].y);
}

/* A picture or a rectangle fills the unit square of its matrix. */
static void say_part(Drawing *drawing, const Look *look, const SpritehitSprite *part) {
    Bytes *json = &drawing->looks;
    const SpritehitFigure *figure = &part->figure;
    SpritehitMatrix matrix = sh_world_matrix(part);
    SpritehitMatrix to_frame = {figure->w, 0, 0, figure->h, 0, 0};
    say(json, json->items[json->count - 1] == '[' ? "{" : ",{");
    if (figure->mask) {
        SpritehitRect solid = spritehit_mask_bounds(figure->mask);
        to_frame = (SpritehitMatrix){(double)solid.w, 0, 0, (double)solid.h, (double)solid.x,
                                     (double)solid.y};
        say_format(json, "\"picture\":%u,",
                   pictures_add(&drawing->album->pictures, figure->mask, look));
    } else if (figure->kind != SPRITEHIT_RECT) {
        to_frame.a = to_frame.d = 1;
        say(json, figure->kind == SPRITEHIT_POLYLINE ? "\"line\":\"" : "\"path\":\"");
        say_path(json, figure);
        say(json, "\",");
    }
    matrix = sh_compose(&matrix, &to_frame);
    say_format(json, "\"matrix\":[%.9g,%.9g,%.9g,%.9g,%.12g,%.12g]}", matrix.a, matrix.b, matrix.c,
               matrix.d, matrix.e, matrix.f);
}

static void say_look(Drawing *drawing, Look *look) {
    Bytes *json = &drawing->looks;
    SpritehitSprite part;
    look->number = ++drawing->look_count;
    say_format(json, "%s[%u,%s,[", json->count ? "," : "", look->plain,
               look->pixels.rgba ? "true" : "false");
    say_box(json, sprite_area(&look->sprite));
    say(json, "],[");
    for (size_t i = 0; look_part(look, &i, &part);)
        if (!part.figure.mask || spritehit_mask_count(part.figure.mask))
            say_part(drawing, look, &part);
    say(json, "]]");
}

/* Ends the stroke before it, and returns the text to which the rest of the new one is added. */
static Bytes *begin_stroke(Painter *painter, const char *kind) {
    Drawing *drawing = (Drawing *)painter;
    drawing->is_stamping = false;
    say_between(&drawing->strokes, drawing->strokes.count ? "]],[\"" : "[\"", kind, "\",");
    return &drawing->strokes;
}

static void start_layer(Painter *painter, bool is_veil) {
    ((Drawing *)painter)->is_stamping = false;
    ((Drawing *)painter)->is_veil = is_veil;
}

/* Cells lie in rows, so a move from one stamp to the next is written only if it is not
 * one stride. */
static void stamp(Painter *painter, Look *look, SpritehitVector offset) {
    Drawing *drawing = (Drawing *)painter;
    Bytes *json = &drawing->strokes;
    if (!look->number)
        say_look(drawing, look);
    if (!drawing->is_stamping) {
        say_format(begin_stroke(painter, "stamps"), "[%d", drawing->is_veil);
        drawing->is_stamping = true;
        drawing->last = (SpritehitPixel){0};
        drawing->stride = 0;
    }
    SpritehitPixel at = {llround(offset.x * STEPS_OF_A_PIXEL),
                         llround(offset.y * STEPS_OF_A_PIXEL)};
    SpritehitPixel move = {at.x - drawing->last.x, at.y - drawing->last.y};
    int64_t strides = move.y || !drawing->stride  ? 0
                      : move.x == drawing->stride ? 1
                                                  : move.x / drawing->stride;
    if (strides < 1 || strides * drawing->stride != move.x) {
        say_number(json, 0);
        say_number(json, move.x);
        say_number(json, move.y);
        drawing->stride = move.y ? drawing->stride : move.x;
    } else if (strides > 1) {
        say_number(json, -strides);
    }
    say_number(json, look->number);
    drawing->last = at;
}

/* Once a page has tested very many pixels, its further large marks are coarse. */
static int64_t grain_for(Album *album, SpritehitRect area) {
    enum { FINE_SAMPLES = 1 << 22, COARSE_SAMPLES = 1 << 12, FINE_UNTIL = 1 << 25 };
    double most = album->samples < FINE_UNTIL ? FINE_SAMPLES : COARSE_SAMPLES;
    double grain = sh_most(sqrt((double)area.w * (double)area.h / most),
                           (double)sh_max(area.w, area.h) / most);
    int64_t whole = sh_max(1, (int64_t)ceil(grain));
    album->samples += (uint64_t)((area.w / whole + 1) * (area.h / whole + 1));
    return whole;
}

static void mark(Painter *painter, SpritehitRect area, PixelTest *test, const void *context,
                 Colour colour) {
    int64_t grain = grain_for(((Drawing *)painter)->album, area);
    Bytes *json = begin_stroke(painter, "marks");
    say_format(json, "[%u", colour);
    for (int64_t y = area.y; y < area.y + area.h; y += grain) {
        for (int64_t x = area.x; x < area.x + area.w; x += grain) {
            int64_t start = x;
            while (x < area.x + area.w && test(context, x, y))
                x += grain;
            if (x > start)
                say_box(json, (SpritehitRect){start, y, x - start, grain});
        }
    }
}

static void tint(Painter *painter, const ShArea *area, Colour colour, int alpha, bool has_an_edge) {
    Bytes *json = begin_stroke(painter, "tint");
    say_format(json, "[%u,%d,%d", colour, alpha, has_an_edge);
    for (const ShStripe *stripe = area->stripes; stripe < area->stripes + area->stripe_count;
         stripe++)
        for (uint32_t span = stripe->first; span < stripe->end; span++)
            say_box(json, sh_span_rect(stripe, area->spans[span]));
}

static void trace(Painter *painter, const SpritehitVector *points, size_t count, bool is_closed) {
    Bytes *json = begin_stroke(painter, "trace");
    say(json, "[");
    for (size_t i = 0; count && i < count + is_closed; i++)
        say_format(json, "%s%.9g,%.9g", i ? "," : "", points[i % count].x, points[i % count].y);
}

static void outline(Painter *painter, SpritehitRect area, Colour colour, bool is_dashed) {
    Bytes *json = begin_stroke(painter, "outline");
    say_format(json, "[%u,%d", colour, is_dashed);
    say_box(json, area);
}

static void point_out(Painter *painter, SpritehitRect area, Colour colour, bool always) {
    Bytes *json = begin_stroke(painter, "ring");
    say_format(json, "[%u,%d", colour, always);
    say_box(json, area);
}

Drawing drawing_new(Album *album, SpritehitRect world) {
    return (Drawing){{start_layer, stamp, mark, tint, trace, outline, point_out, world, 1},
                     .album = album};
}

uint32_t drawing_finish(Drawing *drawing, Heading heading) {
    Shelf *shelf = &drawing->album->drawings;
    Bytes *json = &shelf->pack;
    size_t start = json->count;
    say(json, "{\"title\":\"");
    say_escaped(json, heading.title ? heading.title : "", ESCAPE_JSON);
    say_format(json, "\",\"colour\":%u,\"covers\":%d,\"world\":[", heading.colour,
               heading.covers_its_world);
    say_box(json, drawing->painter.world);
    say(json, "],\"under\":[");
    for (size_t i = 0; heading.under && i < heading.under->count; i++)
        say_number(json, heading.under->items[i]);
    say_between(json, "],\"looks\":[", drawing->looks.count ? drawing->looks.items : "",
                "],\"strokes\":[");
    if (drawing->strokes.count) {
        bytes_append(json, drawing->strokes.items, drawing->strokes.count);
        say(json, "]]");
    }
    say(json, "]}\n");
    free(drawing->looks.items);
    free(drawing->strokes.items);
    const uint64_t key[] = {quick_digest(json->items + start, json->count - start),
                            json->count - start};
    uint32_t earlier = shelf_find(shelf, key, sizeof key);
    if (!earlier)
        return shelf_end_item(shelf, key, sizeof key);
    json->count = start;
    return earlier;
}

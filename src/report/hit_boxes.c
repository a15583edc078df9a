/* Hit boxes as a scene of Godot's, and as a tileset of Tiled's. Both start with what is known only
 * at the end. */
#include "base/escape.h"
#include "base/path.h"
#include "base/table.h"
#include "record/outline.h"
#include "report/printer.h"

#include <errno.h>

/* An editor drops this comment when it saves the file, which is then the user's own and is not
 * replaced. */
#define SIGNATURE "Hit boxes by spritehit"

typedef struct Export {
    Writer *body; /* NULL if there is no temporary file */
    Bytes head;
    Table names;
    uint64_t count; /* of the shapes that are resources, or of the tiles */
    SpritehitPixel largest_tile;
    int64_t columns; /* of a tileset that is one sheet; else 0 */
    Slicing grid;
    Arena arena;
} Export;

bool hit_boxes_wrote(const Glimpse *file) {
    return strstr(file->head, "; " SIGNATURE "\n") || strstr(file->head, "<!-- " SIGNATURE " -->");
}

void hit_boxes_begin(Printer *printer) {
    Export *export = printer->state = must_allocate_zeros(1, sizeof *export);
    say_anew(&export->head);
    if (!(export->body = spool_new()))
        printer->out->failure = errno;
}

static void finish(Printer *printer, const char *ending) {
    Export *export = printer->state;
    if (export->body)
        spool_finish(export->body, printer->out);
    put_text(printer->out, ending);
    free(export->head.items);
    table_free(&export->names, NULL);
    arena_free(&export->arena);
    free(export);
}

static const OutlineRecord *as_outline(const Printer *printer, const Record *record) {
    return record->kind == &OUTLINE_RECORD && ((const Export *)printer->state)->body
               ? (const OutlineRecord *)record
               : NULL;
}

static void say_without_its_ending(Bytes *text, const char *name) {
    bytes_append(text, name, (size_t)(path_extension(name) - name));
}

/* Godot allows only some signs in the name of a node, and no two alike under one parent. */
static const char *name_a_node(Export *export, const ReportedSprite *sprite, Bytes *name) {
    say_without_its_ending(say_anew(name), path_base_name(path_tidy(&export->arena, sprite->name)));
    if (sprite->has_frame && sprite->frame_name) {
        say(name, "_");
        say_without_its_ending(name, sprite->frame_name);
    } else if (sprite->has_frame) {
        say_format(name, "_%u", sprite->frame_number);
    }
    const char *plain = arena_string(&export->arena, name->count ? name->items : "sprite");
    say_escaped(say_anew(name), plain, ESCAPE_TERMINAL);
    for (char *at = name->items; (at = strpbrk(at, ".:@/\"%\\"));)
        *at = '_';
    size_t length = name->count;
    void **uses = table_slot(&export->names, name->items, length);
    while (*uses) {
        name->count = length;
        say_format(name, "_%zu", export->names.count + (size_t) export->count++);
        uses = table_slot(&export->names, name->items, name->count);
    }
    return *uses = arena_string(&export->arena, name->items);
}

static void put_godot_shape(Export *export, const OutlineRecord *outline) {
    const SpritehitVector *corners = outline->shapes->points;
    SpritehitVector size = sh_minus(corners[2], corners[0]);
    bool is_a_circle = outline->kind == HIT_BOX_CIRCLE;
    SpritehitVector centre =
        is_a_circle ? outline->centre : sh_plus(corners[0], sh_times(size, 0.5));
    say_format(&export->head, "[sub_resource type=\"%sShape2D\" id=\"shape_%.0f\"]\n",
               is_a_circle ? "Circle" : "Rectangle", (double)++export->count);
    /* Godot keeps numbers in 32 bits, which must not round a circle into its art. */
    if (is_a_circle)
        say_format(&export->head, "radius = %.3f\n\n", outline->radius + 0.002);
    else
        say_format(&export->head, "size = Vector2(%.9g, %.9g)\n\n", size.x, size.y);
    put_format(export->body,
               "position = Vector2(%.9g, %.9g)\nshape = SubResource(\"shape_%.0f\")\n", centre.x,
               centre.y, (double)export->count);
}

/* Each frame is an area of its own, with a child for each shape. */
void godot_record(Printer *printer, const Record *record) {
    Export *export = printer->state;
    const OutlineRecord *outline = as_outline(printer, record);
    if (!outline)
        return;
    Writer *out = export->body;
    const SpritehitOutline *shapes = outline->shapes;
    const char *name = name_a_node(export, &frame_of(record)->sprite, &printer->phrase);
    put_text(out, arena_format(&export->arena,
                               "\n[node name=\"%s\" type=\"Area2D\" parent=\".\"]\n", name));
    for (size_t shape = 0, i = 0; shape < shapes->count; shape++) {
        bool is_a_polygon = outline->kind <= HIT_BOX_HULL;
        put_text(out,
                 arena_format(&export->arena,
                              "\n[node name=\"Shape%zu\" type=\"Collision%s2D\" parent=\"%s\"]\n",
                              shape + 1, is_a_polygon ? "Polygon" : "Shape", name));
        if (!is_a_polygon) {
            put_godot_shape(export, outline);
            continue;
        }
        for (size_t first = i; i < shapes->ends[shape]; i++)
            put_format(out, "%s%.9g, %.9g", i == first ? "polygon = PackedVector2Array(" : ", ",
                       shapes->points[i].x, shapes->points[i].y);
        put_text(out, ")\n");
    }
}

void godot_end(Printer *printer) {
    put_text(printer->out, "[gd_scene format=3]\n; " SIGNATURE "\n\n");
    put_text(printer->out, ((Export *)printer->state)->head.items);
    put_text(printer->out, "[node name=\"HitBoxes\" type=\"Node2D\"]\n");
    finish(printer, "");
}

static void say_image(Printer *printer, Bytes *xml, const OutlineRecord *outline) {
    Arena *arena = &((Export *)printer->state)->arena;
    const char *folder =
        path_join(arena, printer->in_file ? path_folder(arena, printer->in_file) : "", ".");
    say(xml, " <image source=\"");
    say_escaped(xml, path_from_folder(arena, folder, outline->common.frame->sprite.name),
                ESCAPE_XML);
    say_format(xml, "\" width=\"%d\" height=\"%d\"/>\n", outline->tiling.image->w,
               outline->tiling.image->h);
}

static void put_objects(Writer *out, const OutlineRecord *outline) {
    const SpritehitOutline *shapes = outline->shapes;
    const SpritehitVector *points = shapes->points;
    double radius = outline->radius;
    put_text(out, "  <objectgroup draworder=\"index\">\n");
    for (size_t shape = 0, i = 0; shape < shapes->count; shape++) {
        put_format(out, "   <object id=\"%zu\" ", shape + 1);
        if (outline->kind == HIT_BOX_RECT)
            put_format(out, "x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\">", points->x, points->y,
                       points[2].x - points->x, points[2].y - points->y);
        if (outline->kind == HIT_BOX_CIRCLE)
            put_format(out, "x=\"%.12g\" y=\"%.12g\" width=\"%.12g\" height=\"%.12g\"><ellipse/>",
                       outline->centre.x - radius, outline->centre.y - radius, 2 * radius,
                       2 * radius);
        for (size_t first = i; outline->kind <= HIT_BOX_HULL && i < shapes->ends[shape]; i++)
            put_format(out, "%s%.12g,%.12g%s",
                       i == first ? "x=\"0\" y=\"0\"><polygon points=\"" : " ", points[i].x,
                       points[i].y, i + 1 == shapes->ends[shape] ? "\"/>" : "");
        put_text(out, "</object>\n");
    }
    put_text(out, "  </objectgroup>\n");
}

/* One sheet becomes a plain tileset. Anything else becomes a collection, whose tiles each name
 * their image. */
void tiled_record(Printer *printer, const Record *record) {
    Export *export = printer->state;
    const OutlineRecord *outline = as_outline(printer, record);
    if (!outline)
        return;
    const Tiling *tiling = &outline->tiling;
    const Slicing *grid = &tiling->grid;
    SpritehitPixel size = {frame_of(record)->w, frame_of(record)->h};
    int64_t columns = sh_max(1, slicing_cells_along(grid, tiling->image->w, grid->cell_w));
    export->largest_tile = (SpritehitPixel){sh_max(export->largest_tile.x, size.x),
                                            sh_max(export->largest_tile.y, size.y)};
    if (tiling->is_the_only_image && !export->columns) {
        export->columns = columns;
        export->grid = *grid;
        export->count =
            (uint64_t)(columns * slicing_cells_along(grid, tiling->image->h, grid->cell_h));
        say_image(printer, &export->head, outline);
    }
    for (int64_t cell = tiling->first; cell < tiling->first + tiling->count; cell++) {
        Bytes *xml = say_anew(&printer->phrase);
        say_format(xml, " <tile id=\"%.0f\"",
                   export->columns ? (double)cell : (double)export->count++);
        if (!export->columns && grid->cell_w)
            say_format(xml, " x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"",
                       (int)(grid->margin + cell % columns * (size.x + grid->spacing)),
                       (int)(grid->margin + cell / columns * (size.y + grid->spacing)),
                       grid->cell_w, grid->cell_h);
        say(xml, export->columns ? ">\n" : ">\n ");
        if (!export->columns)
            say_image(printer, xml, outline);
        put_text(export->body, xml->items);
        put_objects(export->body, outline);
        put_text(export->body, " </tile>\n");
    }
}

void tiled_end(Printer *printer) {
    const Export *export = printer->state;
    put_format(
        printer->out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- " SIGNATURE " -->\n"
        "<tileset version=\"1.9\" name=\"hit boxes\" tilewidth=\"%d\" tileheight=\"%d\" margin=\"%d\" spacing=\"%d\" tilecount=\"%.0f\" columns=\"%d\">\n",
        (int)export->largest_tile.x, (int)export->largest_tile.y, export->grid.margin,
        export->grid.spacing, (double)export->count, (int)export->columns);
    put_text(printer->out, export->head.items);
    finish(printer, "</tileset>\n");
}

/* One object of a map, with whatever it takes from its template. */
#include "base/number.h"
#include "core/inner.h"
#include "level/tiled/placer.h"
#include "read/shapes.h"

#include <string.h>

typedef enum Shape { ELLIPSE, POLYGON, POINT, CAPSULE, POLYLINE, TEXT, RECTANGLE } Shape;

static const char *const SHAPE_ELEMENTS[] = {"ellipse", "polygon",  "point",
                                             "capsule", "polyline", "text"};

typedef struct Object {
    const char *name, *class_name;
    SpritehitVector position, size;
    double rotation;
    Shape shape;
    const char *points;
    uint32_t gid;
    const Tilesets *tilesets; /* that the gid belongs to */
} Object;

/* Overrides what the element sets, as an instance does to its template. */
static bool apply(Object *object, const Element *element, const Tilesets *tilesets, Error *error) {
    SpritehitVector size = {0};
    int64_t gid = 0;
    if (!element_number(element, "width", &size.x, error) ||
        !element_number(element, "height", &size.y, error) ||
        !element_number(element, "rotation", &object->rotation, error) ||
        !element_whole(element, "gid", 0, UINT32_MAX, &gid, error))
        return false;
    if ((size.x > 0 && size.y > 0) || (object->size.x == 0 && object->size.y == 0))
        object->size = size;
    if (gid & GID_NUMBER) {
        object->gid = (uint32_t)gid;
        object->tilesets = tilesets;
    }
    if (*element_text(element, "name", ""))
        object->name = element_text(element, "name", "");
    if (*tiled_class(element))
        object->class_name = tiled_class(element);
    FOR_EACH_CHILD(child, element) {
        int shape = words_find(WORDS_OF(SHAPE_ELEMENTS), child->name, strlen(child->name));
        if (shape >= 0) {
            object->shape = (Shape)shape;
            object->points = element_text(child, "points", "");
        }
    }
    return true;
}

static bool read_object(Object *object, Placer *placer, const Element *element, Error *error) {
    *object = (Object){.name = "", .class_name = "", .shape = RECTANGLE};
    const char *source = element_text(element, "template", "");
    if (*source) {
        const Template *template =
            library_template(&placer->library, source, placer->scene->file, error);
        if (!template || !apply(object, template->object, &template->tilesets, error))
            return FAIL_WITHIN(error, "template");
    }
    return apply(object, element, &placer->tilesets, error) &&
           element_number(element, "x", &object->position.x, error) &&
           element_number(element, "y", &object->position.y, error);
}

static bool set_polygon(SpriteSpec *spec, Arena *arena, const char *text, Error *error) {
    size_t count = 0;
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
        count++;
    SpritehitVector *points = ARENA_NEW(arena, SpritehitVector, count);
    for (size_t i = 0; text && i < count; i++) {
        text = number_scan(text + strspn(text, " "), &points[i].x);
        text = text && *text == ',' ? number_scan(text + 1, &points[i].y) : NULL;
    }
    spec_set_points(spec, arena, SPRITEHIT_POLYGON, points, count);
    return (text && !text[strspn(text, " ")]) || FAIL(error, "its points are not pairs of numbers");
}

/* The spec comes with the object's turn and position as its matrix. */
static bool set_shape(Draft *draft, Placer *placer, const Object *object, Error *error) {
    Arena *arena = &placer->scene->arena;
    SpriteSpec *spec = &draft->entry.spec;
    SpritehitMatrix *matrix = &spec->placement.matrix;
    if (object->shape == POINT) {
        *matrix = (SpritehitMatrix){1, 0, 0, 1, floor(matrix->e), floor(matrix->f)};
        return spec_set_sized_shape(spec, arena, SPRITEHIT_RECT, (SpritehitVector){1, 1}, error);
    }
    /* A shape, unlike a tile, is projected before it is turned. */
    SpritehitMatrix projection = projection_of_objects(&placer->projection);
    SpritehitMatrix projected = sh_compose_linear(matrix, &projection);
    *matrix =
        (SpritehitMatrix){projected.a, projected.b, projected.c, projected.d, matrix->e, matrix->f};
    if (object->shape == POLYGON)
        return set_polygon(spec, arena, object->points, error);
    if (object->shape == CAPSULE)
        draft->entry.spec.refusal = "capsule objects are not supported";
    spec_set_sized_shape(spec, arena, object->shape == ELLIPSE ? SPRITEHIT_ELLIPSE : SPRITEHIT_RECT,
                         object->size, error);
    spec_mark(spec, KEY_ORIGIN);
    return true;
}

static bool set_tile(Draft *draft, Placer *placer, Object *object, Error *error) {
    enum { BOTTOM_LEFT = 6, BOTTOM = 7 };
    Tile tile;
    if (!tile_find(object->tilesets, object->gid, &tile, error))
        return false;
    if (!*object->class_name)
        object->class_name = tiled_class(tile.element);
    int alignment = tile.tileset->alignment;
    if (alignment < 0)
        alignment = placer->projection.orientation == ISOMETRIC ? BOTTOM : BOTTOM_LEFT;
    int row = alignment / 3;
    return draft_set_tile(draft, placer, &tile,
                          (Fit){.box = object->size, .alignment = {alignment % 3 / 2.0, row / 2.0}},
                          error);
}

bool place_object(Placer *placer, const Layer *layer, const Element *element, Error *error) {
    Object object;
    if (!read_object(&object, placer, element, error))
        return false;
    if (!object.gid && (object.shape == POLYLINE || object.shape == TEXT))
        return true;
    if (--placer->budget.filled < 0)
        return FAIL_TOO_MANY_SPRITES(error);
    Draft draft = draft_begin(layer, element);
    SceneEntry *entry = &draft.entry;
    entry->where = entry->spec.label =
        arena_format(&placer->scene->arena, "%s/%s", layer->name, element_text(element, "id", "0"));
    if (object.size.x < 0 || object.size.y < 0)
        draft.entry.spec.refusal = "an object cannot have a negative size";
    SpritehitMatrix projection = projection_of_objects(&placer->projection);
    SpritehitVector at = sh_transform(&projection, object.position);
    SpritehitVector turn = sh_direction(object.rotation);
    entry->spec.placement.matrix = (SpritehitMatrix){
        turn.x, turn.y, -turn.y, turn.x, at.x + layer->offset.x, at.y + layer->offset.y};
    if (!(object.gid ? set_tile(&draft, placer, &object, error)
                     : set_shape(&draft, placer, &object, error)))
        return false;
    draft_describe(&draft, placer, object.name, object.class_name);
    scene_add(placer->scene, entry);
    return true;
}

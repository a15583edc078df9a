/* One object of a map or of a tile, with whatever it takes from its template. */
#include "base/number.h"
#include "level/tiled/placer.h"
#include "read/shapes.h"

#include <inttypes.h>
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
    Tile tile; /* without a tileset if it is a shape */
    const Element *template;
    const char *template_file;
} Object;

/* Overrides what the element sets, as an instance does to its template. */
static bool apply(Object *object, const Element *element, const Tilesets *tilesets, Error *error) {
    SpritehitVector size = {0};
    int64_t gid = 0;
    if (!element_number(element, "width", &size.x, error) ||
        !element_number(element, "height", &size.y, error) ||
        !element_number(element, "rotation", &object->rotation, error) ||
        !element_whole(element, "gid", 0, UINT32_MAX, &gid, error) ||
        (gid & GID_NUMBER && !tile_find(tilesets, (uint32_t)gid, &object->tile, error)))
        return false;
    if ((size.x > 0 && size.y > 0) || (object->size.x == 0 && object->size.y == 0))
        object->size = size;
    if (*element_text(element, "name", ""))
        object->name = element_text(element, "name", "");
    /* An instance of a template never takes the class of a tile of its own. */
    if (*tiled_class(element) || !object->template)
        object->class_name = tiled_class(*tiled_class(element) ? element : object->tile.element);
    FOR_EACH_CHILD(child, element) {
        int shape = words_find(WORDS_OF(SHAPE_ELEMENTS), child->name, strlen(child->name));
        if (shape >= 0) {
            object->shape = (Shape)shape;
            object->points = element_text(child, "points", "");
        }
    }
    return true;
}

static bool read_object(Object *object, Placer *placer, const Element *element, const char *file,
                        Error *error) {
    *object = (Object){.name = "", .class_name = "", .shape = RECTANGLE};
    const char *source = element_text(element, "template", "");
    if (*source) {
        const Template *template = library_template(placer->library, source, file, error);
        if (!template || !apply(object, template->object, &template->tilesets, error))
            return FAIL_WITHIN(error, "template");
        object->template = template->object;
        object->template_file = template->file;
    }
    return apply(object, element, &placer->tilesets, error) &&
           element_number(element, "x", &object->position.x, error) &&
           element_number(element, "y", &object->position.y, error);
}

static bool set_points(SpriteSpec *spec, Arena *arena, SpritehitKind kind, const char *text,
                       Error *error) {
    size_t count = 0;
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
        count++;
    SpritehitVector *points = ARENA_NEW(arena, SpritehitVector, count);
    for (size_t i = 0; text && i < count; i++) {
        text = number_scan(text + strspn(text, " "), &points[i].x);
        text = text && *text == ',' ? number_scan(text + 1, &points[i].y) : NULL;
    }
    spec_set_points(spec, arena, kind, points, count);
    return (text && !text[strspn(text, " ")]) || FAIL(error, "its points are not pairs of numbers");
}

/* Turns about the object's position, which goes through the projection. */
static SpritehitMatrix matrix_of(const Object *object, const SpritehitMatrix *projection,
                                 SpritehitVector offset) {
    SpritehitVector at = sh_plus(sh_transform(projection, object->position), offset);
    SpritehitVector turn = sh_direction(object->rotation);
    return (SpritehitMatrix){turn.x, turn.y, -turn.y, turn.x, at.x, at.y};
}

static bool has_points(const Object *object) {
    return object->shape == POLYGON || object->shape == POLYLINE;
}

static bool is_a_point(const Object *object) {
    return object->shape == POINT ||
           (!has_points(object) && object->size.x == 0 && object->size.y == 0);
}

/* Sets its figure, and its matrix from coordinates that start at the object's position. */
static bool set_shape(SpriteSpec *spec, Arena *arena, const Object *object,
                      SpritehitMatrix projection, SpritehitVector offset, Error *error) {
    SpritehitMatrix turned = matrix_of(object, &projection, offset);
    SpritehitMatrix *matrix = &spec->placement.matrix;
    SpritehitVector size = object->size;
    if (is_a_point(object)) {
        *matrix = (SpritehitMatrix){1, 0, 0, 1, floor(turned.e), floor(turned.f)};
        return spec_set_sized_shape(spec, arena, SPRITEHIT_RECT, (SpritehitVector){1, 1}, error);
    }
    /* A shape, unlike a tile, is projected before it is turned. */
    *matrix = sh_compose_linear(&turned, &projection);
    matrix->e = turned.e;
    matrix->f = turned.f;
    if (has_points(object))
        return set_points(spec, arena,
                          object->shape == POLYGON ? SPRITEHIT_POLYGON : SPRITEHIT_POLYLINE,
                          object->points, error);
    if (size.x == 0 || size.y == 0) {
        const SpritehitVector ends[2] = {{0, 0}, size};
        spec_set_points(spec, arena, SPRITEHIT_POLYLINE, arena_copy(arena, ends, sizeof ends), 2);
        return true;
    }
    spec_mark(spec, KEY_ORIGIN);
    SpritehitKind kind = object->shape == ELLIPSE   ? SPRITEHIT_ELLIPSE
                         : object->shape == CAPSULE ? SPRITEHIT_CAPSULE
                                                    : SPRITEHIT_RECT;
    if (!spec_set_sized_shape(spec, arena, kind, size, error))
        spec->refusal = "an object cannot have a negative size";
    return true;
}

static uint32_t label_object(Placer *placer, const Element *element, const Object *object,
                             uint32_t chain) {
    chain = label_defaults(placer, USE_OBJECT, object->class_name, chain);
    if (object->tile.tileset)
        chain = label_tile(placer, &object->tile, chain);
    chain = label_properties(placer, object->template, object->template_file, chain);
    chain = label_properties(placer, element, placer->scene->file, chain);
    return scene_label(placer->scene, LABEL_CLASS, object->class_name,
                       scene_label(placer->scene, LABEL_NAME, object->name, chain));
}

bool add_collision_shape(Placer *placer, const Element *element, const SpriteSpec *picture,
                         SceneEntry entry, Error *error) {
    Object object;
    SpriteSpec spec = *picture;
    Arena *arena = &placer->scene->arena;
    if (!read_object(&object, placer, element, placer->scene->file, error))
        return false;
    if (object.shape == TEXT)
        return true;
    if (!set_shape(&spec, arena, &object, SH_IDENTITY, (SpritehitVector){0}, error))
        return false;
    spec.on_frame = arena_copy(arena, &spec.placement.matrix, sizeof(SpritehitMatrix));
    spec.placement.matrix = picture->placement.matrix;
    uint32_t labels = label_object(placer, element, &object, entry.labels);
    if (labels == entry.labels) {
        LIST_ADD(&placer->parts.specs, spec);
        return true;
    }
    entry.labels = labels;
    entry.parts = &spec;
    entry.part_count = 1;
    return scene_add(placer->scene, entry, error);
}

static SceneEntry entry_for(Placer *placer, const Layer *layer, const Element *element,
                            const Object *object, int64_t id) {
    Scene *scene = placer->scene;
    const char *name = arena_format(&scene->arena, "%s/%" PRId64, layer->name, id);
    const char *noun = *object->class_name ? object->class_name
                       : *object->name     ? object->name
                                           : "object";
    return (SceneEntry){
        .name = name,
        .where = name,
        .about = describe_thing(scene, object->name, object->class_name),
        .title = arena_format(&scene->arena, "%s %" PRId64, noun, id),
        .found_at = arena_format(&scene->arena, "layer '%s', object %" PRId64 ", at %.0f,%.0f",
                                 layer->name, id, whole_position(object->position.x),
                                 whole_position(object->position.y)),
        .labels = label_object(placer, element, object, layer->labels),
        .line = element->line,
    };
}

static Fit fit_of(const Placer *placer, const Object *object) {
    enum { BOTTOM_LEFT = 6, BOTTOM = 7 };
    int alignment = object->tile.tileset->alignment;
    if (alignment < 0)
        alignment = placer->projection.orientation == ISOMETRIC ? BOTTOM : BOTTOM_LEFT;
    int row = alignment / 3;
    return (Fit){.box = object->size, .alignment = {alignment % 3 / 2.0, row / 2.0}};
}

static const Element *owner_of(const char *key, const Element *element, const Element *template) {
    return template && !element_text(element, key, NULL) ? template : element;
}

double opacity_of(const Element *element, const Element *template) {
    const Element *shown = owner_of("visible", element, template);
    if (element_text(shown, "visible", NULL) && !element_flag(shown, "visible"))
        return 0;
    /* Only pictures use it, so a value that is no number must not stop a check. */
    Error ignored;
    double opacity = 1;
    if (!element_number(owner_of("opacity", element, template), "opacity", &opacity, &ignored))
        return 1;
    return opacity;
}

bool place_object(Placer *placer, const Layer *layer, const Element *element, Error *error) {
    Object object;
    int64_t id = 0;
    if (!element_whole(element, "id", 0, INT32_MAX, &id, error) ||
        !read_object(&object, placer, element, placer->scene->file, error))
        return false;
    id = id ? id : placer->next_object_id++;
    if (!object.tile.tileset && object.shape == TEXT)
        return true;
    SceneEntry entry = entry_for(placer, layer, element, &object, id);
    SpritehitMatrix projection = projection_of_objects(&placer->projection);
    SpritehitMatrix matrix = matrix_of(&object, &projection, layer->offset);
    size_t first = placer->scene->entries.count;
    bool ok;
    if (object.tile.tileset) {
        ok = place_tile(placer, entry, &object.tile, fit_of(placer, &object), matrix, error);
    } else {
        entry.aspects = ART_AND_SHAPE;
        ok = set_shape(parts_add_spec(&placer->parts, matrix), &placer->scene->arena, &object,
                       projection, layer->offset, error) &&
             parts_finish(&placer->parts, entry, error);
    }
    if (!ok)
        return false;
    fade_entries(placer->scene, first, opacity_of(element, object.template));
    Thing *thing = scene_last_thing(placer->scene);
    thing->anchor = (SpritehitVector){matrix.e, matrix.f};
    thing->inherited = layer->labels;
    thing->id = strrchr(entry.name, '/') + 1;
    thing->has_no_size = !object.tile.tileset && is_a_point(&object);
    return true;
}

#include "level/tiled/from_json.h"

#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct Converter {
    Arena *arena;
    Error *error;
} Converter;

typedef bool Convert(const Converter *converter, Element *parent, json_t *json);

static void append_number(Bytes *text, double number) {
    char digits[32];
    /* A rule matches a property by its text, so 0.1 must not become 0.10000000000000001. */
    int length = snprintf(digits, sizeof digits, "%.15g", number);
    double read_back;
    if (!number_scan(digits, &read_back) || read_back != number)
        length = snprintf(digits, sizeof digits, "%.17g", number);
    bytes_append(text, digits, (size_t)length);
}

/* A value of the wrong type stays wrong, as a text that is no number. */
static void append_value(Bytes *text, const json_t *json) {
    const char *word = json_is_string(json)  ? json_string_value(json)
                       : json_is_true(json)  ? "true"
                       : json_is_false(json) ? "false"
                                             : "(not a plain value)";
    if (json_is_number(json))
        append_number(text, json_number_value(json));
    else
        bytes_append(text, word, strlen(word));
}

static const char *finish_text(const Converter *converter, Bytes *text) {
    const char *kept = arena_text(converter->arena, text->items, text->count);
    free(text->items);
    return kept;
}

static void set_attribute(const Converter *converter, Element *element, const char *name,
                          const json_t *json) {
    if (!json || json_is_null(json))
        return;
    Bytes text = {0};
    append_value(&text, json);
    element_set(converter->arena, element, arena_string(converter->arena, name),
                finish_text(converter, &text));
}

static void add_properties(const Converter *converter, Element *owner, json_t *json);

static void set_value(const Converter *converter, Element *element, json_t *value) {
    if (json_is_object(value))
        add_properties(converter, element, value);
    else if (!json_is_array(value))
        set_attribute(converter, element, "value", value);
    size_t index;
    json_t *item;
    json_array_foreach(value, index, item) {
        Element *child = element_add(converter->arena, element, "item");
        set_attribute(converter, child, "type", json_object_get(item, "type"));
        set_value(converter, child, json_is_object(item) ? json_object_get(item, "value") : item);
    }
}

static Element *add_property(const Converter *converter, Element *properties, const char *name,
                             json_t *value) {
    Element *property = element_add(converter->arena, properties, "property");
    element_set(converter->arena, property, "name",
                arena_string(converter->arena, name ? name : ""));
    set_value(converter, property, value);
    return property;
}

/* They are a list; but an object before Tiled 1.2, and within a property of a custom class. */
static void add_properties(const Converter *converter, Element *owner, json_t *json) {
    Element *properties = element_add(converter->arena, owner, "properties");
    const char *name;
    size_t index;
    json_t *item;
    json_array_foreach(json, index, item) {
        Element *property =
            add_property(converter, properties, json_string_value(json_object_get(item, "name")),
                         json_object_get(item, "value"));
        set_attribute(converter, property, "type", json_object_get(item, "type"));
        /* Maps and projects spell this key differently. */
        set_attribute(converter, property, "propertytype", json_object_get(item, "propertytype"));
        set_attribute(converter, property, "propertytype", json_object_get(item, "propertyType"));
    }
    json_object_foreach(json, name, item) {
        if (strcmp(name, JSON_LINE_KEY) != 0)
            add_property(converter, properties, name, item);
    }
}

static Element *add_element(const Converter *converter, Element *parent, const char *name,
                            json_t *json) {
    Element *element = element_add(converter->arena, parent, name);
    element->line = json_line(json);
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        if (!strcmp(key, "properties"))
            add_properties(converter, element, value);
        else if (strcmp(key, "data") != 0)
            set_attribute(converter, element, key, value);
    }
    return element;
}

static bool convert_each(const Converter *converter, Element *parent, const json_t *owner,
                         const char *key, Convert *convert) {
    const json_t *list = json_object_get(owner, key);
    if (list && !json_want_type(list, JSON_ARRAY, converter->error))
        return FAIL_WITHIN(converter->error, "%s", key);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!json_want_type(json_array_get(list, i), JSON_OBJECT, converter->error) ||
            !convert(converter, parent, json_array_get(list, i)))
            return FAIL_WITHIN(converter->error, "%s[%zu]", key, i);
    return true;
}

static void add_image(const Converter *converter, Element *parent, const json_t *json) {
    if (!json_object_get(json, "image"))
        return;
    Element *image = element_add(converter->arena, parent, "image");
    set_attribute(converter, image, "source", json_object_get(json, "image"));
    set_attribute(converter, image, "width", json_object_get(json, "imagewidth"));
    set_attribute(converter, image, "height", json_object_get(json, "imageheight"));
    set_attribute(converter, image, "trans", json_object_get(json, "transparentcolor"));
}

static Convert convert_object;

static bool convert_frame(const Converter *converter, Element *parent, json_t *json) {
    add_element(converter, parent, "frame", json);
    return true;
}

static bool convert_tile(const Converter *converter, Element *parent, json_t *json) {
    Element *tile = add_element(converter, parent, "tile", json);
    add_image(converter, tile, json);
    return convert_each(converter, element_add(converter->arena, tile, "animation"), json,
                        "animation", convert_frame) &&
           convert_each(converter, element_add(converter->arena, tile, "objectgroup"),
                        json_object_get(json, "objectgroup"), "objects", convert_object);
}

static bool convert_tileset(const Converter *converter, Element *parent, json_t *json) {
    Element *tileset = add_element(converter, parent, "tileset", json);
    add_image(converter, tileset, json);
    add_element(converter, tileset, "tileoffset", json_object_get(json, "tileoffset"));
    add_element(converter, tileset, "grid", json_object_get(json, "grid"));
    if (json_object_get(json, "tileproperties") && !json_object_get(json, "tiles"))
        json_object_set_new(json, "tiles", json_object());
    json_t *tiles = json_object_get(json, "tiles");
    if (!json_is_object(tiles))
        return convert_each(converter, tileset, json, "tiles", convert_tile);
    /* Before Tiled 1.2 the tiles were keyed by id, and so were their properties. */
    const char *id;
    json_t *tile;
    json_object_foreach(json_object_get(json, "tileproperties"), id, tile) {
        if (!json_object_get(tiles, id))
            json_object_set_new(tiles, id, json_object());
    }
    json_object_foreach(tiles, id, tile) {
        if (!convert_tile(converter, tileset, tile))
            return false;
        add_properties(converter, tileset->last_child,
                       json_object_get(json_object_get(json, "tileproperties"), id));
        element_set(converter->arena, tileset->last_child, "id",
                    arena_string(converter->arena, id));
    }
    return true;
}

static bool convert_object(const Converter *converter, Element *parent, json_t *json) {
    static const char *const SHAPES[] = {"ellipse", "capsule", "point", "text"};
    Element *object = add_element(converter, parent, "object", json);
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        const json_t *shape = json_object_get(json, SHAPES[i]);
        if (shape && !json_is_false(shape))
            element_add(converter->arena, object, SHAPES[i]);
    }
    const char *kind = json_object_get(json, "polygon") ? "polygon" : "polyline";
    const json_t *polygon = json_object_get(json, kind);
    if (!polygon)
        return true;
    Bytes points = {0};
    for (size_t i = 0; i < json_array_size(polygon); i++) {
        append_value(&points, json_object_get(json_array_get(polygon, i), "x"));
        bytes_append(&points, ",", 1);
        append_value(&points, json_object_get(json_array_get(polygon, i), "y"));
        bytes_append(&points, " ", 1);
    }
    element_set(converter->arena, element_add(converter->arena, object, kind), "points",
                finish_text(converter, &points));
    return true;
}

static void set_cells(const Converter *converter, Element *element, const json_t *data) {
    if (json_is_string(data))
        element->text = arena_string(converter->arena, json_string_value(data));
    size_t count = json_array_size(data);
    if (!count)
        return;
    NumberList *ids = arena_allocate(converter->arena, sizeof *ids + count * sizeof *ids->items);
    ids->count = count;
    for (size_t i = 0; i < count; i++) {
        const json_t *id = json_array_get(data, i);
        ids->items[i] = json_is_number(id) ? json_number_value(id) : NAN;
    }
    element->numbers = ids;
}

static bool convert_chunk(const Converter *converter, Element *parent, json_t *json) {
    set_cells(converter, add_element(converter, parent, "chunk", json),
              json_object_get(json, "data"));
    return true;
}

static bool convert_tile_layer(const Converter *converter, Element *parent, json_t *json) {
    Element *layer = add_element(converter, parent, "layer", json);
    Element *data = element_add(converter->arena, layer, "data");
    element_set(converter->arena, data, "encoding", element_text(layer, "encoding", "csv"));
    element_set(converter->arena, data, "compression", element_text(layer, "compression", ""));
    set_cells(converter, data, json_object_get(json, "data"));
    return convert_each(converter, data, json, "chunks", convert_chunk);
}

static bool convert_layer(const Converter *converter, Element *parent, json_t *json) {
    enum { TILES, OBJECTS, IMAGE, GROUP };
    static const char *const KINDS[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    int kind;
    if (!json_want_word(json_object_get(json, "type"), WORDS_OF(KINDS), "layer type", &kind,
                        converter->error))
        return FAIL_WITHIN(converter->error, "type");
    json_object_del(json, "type"); /* in TMX that word is a class */
    if (kind == TILES)
        return convert_tile_layer(converter, parent, json);
    Element *layer = add_element(converter, parent, KINDS[kind], json);
    add_image(converter, layer, json);
    return convert_each(converter, layer, json, "objects", convert_object) &&
           convert_each(converter, layer, json, "layers", convert_layer);
}

static bool convert_class(const Converter *converter, Element *parent, json_t *json) {
    json_t *members = json_object_get(json, "members");
    json_t *uses = json_object_get(json, "useAs");
    if (!members)
        return true;
    Element *definition = add_element(converter, parent, "class", json);
    add_properties(converter, definition, members);
    if (json_is_array(uses))
        set_value(converter, element_add(converter->arena, definition, "useAs"), uses);
    return true;
}

const Element *tiled_classes_from_json(const json_t *project, Arena *arena, Error *error) {
    Element *top = element_add(arena, NULL, "project");
    const Converter converter = {arena, error};
    set_attribute(&converter, top, "objectTypesFile", json_object_get(project, "objectTypesFile"));
    return convert_each(&converter, top, project, "propertyTypes", convert_class) ? top : NULL;
}

const Element *tiled_from_json(json_t *root, const char *kind, Arena *arena, Error *error) {
    const Converter converter = {arena, error};
    const char *declared = json_string_value(json_object_get(root, "type"));
    /* Before Tiled 1.2 a tileset did not say what it is. */
    if (!declared && !strcmp(kind, "map") && json_object_get(root, "tilecount"))
        declared = "tileset";
    Element top = {0};
    bool ok = true;
    if (declared && strcmp(declared, kind) != 0) {
        element_add(arena, &top, arena_string(arena, declared));
    } else if (!strcmp(kind, "tileset")) {
        ok = convert_tileset(&converter, &top, root);
    } else if (!strcmp(kind, "objecttypes")) {
        Element *types = element_add(arena, &top, kind);
        ok = json_want_type(root, JSON_ARRAY, error);
        for (size_t i = 0; i < json_array_size(root); i++)
            add_element(&converter, types, "objecttype", json_array_get(root, i));
    } else if (!strcmp(kind, "template")) {
        Element *template = element_add(arena, &top, kind);
        json_t *tileset = json_object_get(root, "tileset");
        json_t *object = json_object_get(root, "object");
        ok = (!tileset || convert_tileset(&converter, template, tileset)) &&
             (!object || convert_object(&converter, template, object));
    } else {
        Element *map = add_element(&converter, &top, kind, root);
        ok = convert_each(&converter, map, root, "tilesets", convert_tileset) &&
             convert_each(&converter, map, root, "layers", convert_layer);
    }
    return ok ? top.first_child : NULL;
}

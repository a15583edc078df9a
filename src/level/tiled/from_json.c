#include "level/tiled/from_json.h"

#include "base/number.h"
#include "base/table.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct Converter {
    Arena *arena;
    Error *error;
} Converter;

typedef bool Convert(const Converter *converter, Element *parent, const Json *json);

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
static void append_value(Bytes *text, const Json *json) {
    const char *word = json_is(json, JSON_STRING)  ? json_text(json)
                       : json_is(json, JSON_TRUE)  ? "true"
                       : json_is(json, JSON_FALSE) ? "false"
                                                   : "(not a plain value)";
    if (json_is(json, JSON_NUMBER))
        append_number(text, json_number(json));
    else
        bytes_append(text, word, strlen(word));
}

static const char *finish_text(const Converter *converter, Bytes *text) {
    const char *kept = arena_text(converter->arena, text->items, text->count);
    free(text->items);
    return kept;
}

static void set_attribute(const Converter *converter, Element *element, const char *name,
                          const Json *json) {
    if (!json || json_is(json, JSON_NULL))
        return;
    Bytes text = {0};
    append_value(&text, json);
    element_set(converter->arena, element, arena_string(converter->arena, name),
                finish_text(converter, &text));
}

static void add_properties(const Converter *converter, Element *owner, const Json *json);

static void set_value(const Converter *converter, Element *element, const Json *value) {
    if (json_is(value, JSON_OBJECT))
        add_properties(converter, element, value);
    else if (!json_is(value, JSON_LIST))
        set_attribute(converter, element, "value", value);
    FOR_EACH_ITEM (item, value) {
        Element *child = element_add(converter->arena, element, "item");
        set_attribute(converter, child, "type", json_get(item, "type"));
        set_value(converter, child, json_is(item, JSON_OBJECT) ? json_get(item, "value") : item);
    }
}

static Element *add_property(const Converter *converter, Element *properties, const char *name,
                             const Json *value) {
    Element *property = element_add(converter->arena, properties, "property");
    element_set(converter->arena, property, "name",
                arena_string(converter->arena, name ? name : ""));
    set_value(converter, property, value);
    return property;
}

/* They are a list; but an object before Tiled 1.2, and within a property of a custom class. */
static void add_properties(const Converter *converter, Element *owner, const Json *json) {
    Element *properties = element_add(converter->arena, owner, "properties");
    FOR_EACH_ITEM (item, json) {
        Element *property = add_property(converter, properties, json_text(json_get(item, "name")),
                                         json_get(item, "value"));
        set_attribute(converter, property, "type", json_get(item, "type"));
        /* Maps and projects spell this key differently. */
        set_attribute(converter, property, "propertytype", json_get(item, "propertytype"));
        set_attribute(converter, property, "propertytype", json_get(item, "propertyType"));
    }
    FOR_EACH_MEMBER (item, json) {
        add_property(converter, properties, item->key, item);
    }
}

/* In TMX a layer's `type` would be its class. */
static bool is_the_sort_of_a_layer(const char *element, const Json *member) {
    return !strcmp(member->key, "type") && ends_in_any(element, "layer group");
}

static Element *add_element(const Converter *converter, Element *parent, const char *name,
                            const Json *json) {
    Element *element = element_add(converter->arena, parent, name);
    /* Tiled gives a position to each layer and object, and their lines are the ones that help. */
    element->line = json_get(json, "x") ? json_line(json) : 0;
    FOR_EACH_MEMBER (value, json) {
        if (!strcmp(value->key, "properties"))
            add_properties(converter, element, value);
        else if (strcmp(value->key, "data") != 0 && !is_the_sort_of_a_layer(name, value))
            set_attribute(converter, element, value->key, value);
    }
    return element;
}

static bool convert_each(const Converter *converter, Element *parent, const Json *owner,
                         const char *key, Convert *convert) {
    const Json *list = json_get(owner, key);
    if (list && !json_want_type(list, JSON_LIST, converter->error))
        return FAIL_WITHIN(converter->error, "%s", key);
    for (size_t i = 0; i < json_count(list); i++)
        if (!json_want_type(json_item(list, i), JSON_OBJECT, converter->error) ||
            !convert(converter, parent, json_item(list, i)))
            return FAIL_WITHIN(converter->error, "%s[%zu]", key, i);
    return true;
}

static void add_image(const Converter *converter, Element *parent, const Json *json) {
    if (!json_get(json, "image"))
        return;
    Element *image = element_add(converter->arena, parent, "image");
    set_attribute(converter, image, "source", json_get(json, "image"));
    set_attribute(converter, image, "width", json_get(json, "imagewidth"));
    set_attribute(converter, image, "height", json_get(json, "imageheight"));
    set_attribute(converter, image, "trans", json_get(json, "transparentcolor"));
}

static Convert convert_object;

static bool convert_frame(const Converter *converter, Element *parent, const Json *json) {
    add_element(converter, parent, "frame", json);
    return true;
}

static bool convert_tile(const Converter *converter, Element *parent, const Json *json) {
    Element *tile = add_element(converter, parent, "tile", json);
    add_image(converter, tile, json);
    return convert_each(converter, element_add(converter->arena, tile, "animation"), json,
                        "animation", convert_frame) &&
           convert_each(converter, element_add(converter->arena, tile, "objectgroup"),
                        json_get(json, "objectgroup"), "objects", convert_object);
}

/* Before Tiled 1.2 the tiles were keyed by id, and so were their properties, apart from them. */
static bool convert_keyed_tiles(const Converter *converter, Element *tileset, const Json *json) {
    Table by_id = {0};
    bool ok = true;
    FOR_EACH_MEMBER (tile, json_get(json, "tiles")) {
        ok = ok && convert_tile(converter, tileset, tile);
        element_set(converter->arena, tileset->last_child, "id",
                    arena_string(converter->arena, tile->key));
        *table_slot(&by_id, tile->key, strlen(tile->key)) = tileset->last_child;
    }
    FOR_EACH_MEMBER (properties, json_get(json, "tileproperties")) {
        Element *tile = table_get(&by_id, properties->key, strlen(properties->key));
        if (!tile) {
            tile = element_add(converter->arena, tileset, "tile");
            element_set(converter->arena, tile, "id",
                        arena_string(converter->arena, properties->key));
        }
        add_properties(converter, tile, properties);
    }
    table_free(&by_id, NULL);
    return ok;
}

static bool convert_tileset(const Converter *converter, Element *parent, const Json *json) {
    Element *tileset = add_element(converter, parent, "tileset", json);
    add_image(converter, tileset, json);
    add_element(converter, tileset, "tileoffset", json_get(json, "tileoffset"));
    add_element(converter, tileset, "grid", json_get(json, "grid"));
    const Json *tiles = json_get(json, "tiles");
    if (json_is(tiles, JSON_OBJECT) || (!tiles && json_get(json, "tileproperties")))
        return convert_keyed_tiles(converter, tileset, json);
    return convert_each(converter, tileset, json, "tiles", convert_tile);
}

static bool convert_object(const Converter *converter, Element *parent, const Json *json) {
    static const char *const SHAPES[] = {"ellipse", "capsule", "point", "text"};
    Element *object = add_element(converter, parent, "object", json);
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        const Json *shape = json_get(json, SHAPES[i]);
        if (shape && !json_is(shape, JSON_FALSE))
            element_add(converter->arena, object, SHAPES[i]);
    }
    const char *kind = json_get(json, "polygon") ? "polygon" : "polyline";
    const Json *polygon = json_get(json, kind);
    if (!polygon)
        return true;
    Bytes points = {0};
    for (size_t i = 0; i < json_count(polygon); i++) {
        append_value(&points, json_get(json_item(polygon, i), "x"));
        bytes_append(&points, ",", 1);
        append_value(&points, json_get(json_item(polygon, i), "y"));
        bytes_append(&points, " ", 1);
    }
    element_set(converter->arena, element_add(converter->arena, object, kind), "points",
                finish_text(converter, &points));
    return true;
}

static void set_cells(const Converter *converter, Element *element, const Json *data) {
    if (json_is(data, JSON_STRING))
        element->text = arena_string(converter->arena, json_text(data));
    size_t count = json_count(data);
    if (!count)
        return;
    NumberList *ids = arena_allocate(converter->arena, sizeof *ids + count * sizeof *ids->items);
    ids->count = count;
    for (size_t i = 0; i < count; i++) {
        const Json *id = json_item(data, i);
        ids->items[i] = json_is(id, JSON_NUMBER) ? json_number(id) : NAN;
    }
    element->numbers = ids;
}

static bool convert_chunk(const Converter *converter, Element *parent, const Json *json) {
    set_cells(converter, add_element(converter, parent, "chunk", json), json_get(json, "data"));
    return true;
}

static bool convert_tile_layer(const Converter *converter, Element *parent, const Json *json) {
    Element *layer = add_element(converter, parent, "layer", json);
    Element *data = element_add(converter->arena, layer, "data");
    element_set(converter->arena, data, "encoding", element_text(layer, "encoding", "csv"));
    element_set(converter->arena, data, "compression", element_text(layer, "compression", ""));
    set_cells(converter, data, json_get(json, "data"));
    return convert_each(converter, data, json, "chunks", convert_chunk);
}

static bool convert_layer(const Converter *converter, Element *parent, const Json *json) {
    enum { TILES, OBJECTS, IMAGE, GROUP };
    static const char *const KINDS[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    int kind;
    if (!json_want_word(json_get(json, "type"), WORDS_OF(KINDS), "layer type", &kind,
                        converter->error))
        return FAIL_WITHIN(converter->error, "type");
    if (kind == TILES)
        return convert_tile_layer(converter, parent, json);
    Element *layer = add_element(converter, parent, KINDS[kind], json);
    add_image(converter, layer, json);
    return convert_each(converter, layer, json, "objects", convert_object) &&
           convert_each(converter, layer, json, "layers", convert_layer);
}

static bool convert_class(const Converter *converter, Element *parent, const Json *json) {
    const Json *members = json_get(json, "members");
    const Json *uses = json_get(json, "useAs");
    if (!members)
        return true;
    Element *definition = add_element(converter, parent, "class", json);
    add_properties(converter, definition, members);
    if (json_is(uses, JSON_LIST))
        set_value(converter, element_add(converter->arena, definition, "useAs"), uses);
    return true;
}

const Element *tiled_classes_from_json(const Json *project, Arena *arena, Error *error) {
    Element *top = element_add(arena, NULL, "project");
    const Converter converter = {arena, error};
    set_attribute(&converter, top, "objectTypesFile", json_get(project, "objectTypesFile"));
    return convert_each(&converter, top, project, "propertyTypes", convert_class) ? top : NULL;
}

const Element *tiled_from_json(const Json *root, const char *kind, Arena *arena, Error *error) {
    const Converter converter = {arena, error};
    const char *declared = json_text(json_get(root, "type"));
    /* Before Tiled 1.2 a tileset did not say what it is. */
    if (!declared && !strcmp(kind, "map") && json_get(root, "tilecount"))
        declared = "tileset";
    Element top = {0};
    bool ok = true;
    if (declared && strcmp(declared, kind) != 0) {
        element_add(arena, &top, arena_string(arena, declared));
    } else if (!strcmp(kind, "tileset")) {
        ok = convert_tileset(&converter, &top, root);
    } else if (!strcmp(kind, "objecttypes")) {
        Element *types = element_add(arena, &top, kind);
        ok = json_want_type(root, JSON_LIST, error);
        for (size_t i = 0; i < json_count(root); i++)
            add_element(&converter, types, "objecttype", json_item(root, i));
    } else if (!strcmp(kind, "template")) {
        Element *template = element_add(arena, &top, kind);
        const Json *tileset = json_get(root, "tileset");
        const Json *object = json_get(root, "object");
        ok = (!tileset || convert_tileset(&converter, template, tileset)) &&
             (!object || convert_object(&converter, template, object));
    } else {
        Element *map = add_element(&converter, &top, kind, root);
        ok = convert_each(&converter, map, root, "tilesets", convert_tileset) &&
             convert_each(&converter, map, root, "layers", convert_layer);
    }
    return ok ? top.first_child : NULL;
}

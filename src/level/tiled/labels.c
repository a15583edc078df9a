/* The words by which rules select the things of a map. */
#include "base/path.h"
#include "level/tiled/placer.h"

#include <string.h>

/* The items of a list are parted by commas. */
static void append_value(Bytes *text, const Element *element) {
    const char *value = element_text(element, "value", element->text);
    bytes_append(text, value, strlen(value));
    FOR_EACH_CHILD(item, element) {
        bytes_append(text, ",", item != element->first_child);
        append_value(text, item);
    }
}

/* A path starts at the file in which it is written, and Tiled saves "no object" as the id 0. */
static uint32_t link_value(Scene *scene, const Element *property, const char *file,
                           uint32_t chain) {
    const char *type = element_text(property, "type", "");
    const char *value = element_text(property, "value", "");
    if (!strcmp(type, "object"))
        return scene_link(scene, LABEL_THING_LINK, strcmp(value, "0") ? value : "", chain);
    if (!strcmp(type, "file") && *value && file != scene->file)
        return scene_link(scene, LABEL_FILE_LINK,
                          path_join(&scene->arena, path_folder(&scene->arena, file), value), chain);
    FOR_EACH_CHILD(item, property) {
        chain = link_value(scene, item, file, chain);
    }
    return chain;
}

static uint32_t label_value(Scene *scene, const char *key, const Element *property,
                            const char *file, uint32_t chain) {
    Bytes text = {0};
    append_value(&text, property);
    chain = scene_property(scene, key, text.items, chain);
    free(text.items);
    return link_value(scene, property, file, chain);
}

/*
 * The members of a property of a custom class are called PROPERTY.MEMBER. The defaults of that
 * class cover its nested classes too, so the members that override them bring no defaults of their
 * own.
 */
static uint32_t label_members(Placer *placer, const Element *element, const char *file,
                              const char *prefix, bool with_defaults, uint32_t chain) {
    const Element *properties = element_child(element, "properties");
    if (!properties)
        return chain;
    FOR_EACH_CHILD(property, properties) {
        const char *key = element_text(property, "name", "");
        key = prefix ? arena_format(&placer->own.arena, "%s.%s", prefix, key) : key;
        const Element *definition = classes_of_property(placer->classes, property);
        if (with_defaults)
            chain = label_members(placer, definition, placer->classes->path, key, true, chain);
        if (definition || element_child(property, "properties"))
            chain = label_members(placer, property, file, key, false, chain);
        else
            chain = label_value(placer->scene, key, property, file, chain);
    }
    return chain;
}

uint32_t label_properties(Placer *placer, const Element *element, const char *file,
                          uint32_t chain) {
    return label_members(placer, element, file, NULL, true, chain);
}

uint32_t label_defaults(Placer *placer, ClassUse use, const char *class_name, uint32_t chain) {
    const Element *definition = classes_find(placer->classes, use, class_name);
    if (!definition)
        return chain;
    const uintptr_t key[] = {(uintptr_t)definition, chain};
    void **known = table_slot(&placer->defaults, key, sizeof key);
    if (!*known) {
        chain = label_properties(placer, definition, placer->classes->path, chain);
        *known = arena_copy(&placer->own.arena, &chain, sizeof chain);
    }
    return *(const uint32_t *)*known;
}

uint32_t label_tile(Placer *placer, const Tile *tile, uint32_t chain) {
    const char *id = arena_format(&placer->own.arena, "%s/%u", tile->tileset->name, tile->id);
    return label_properties(placer, tile->element, tile->tileset->file,
                            scene_label(placer->scene, LABEL_TILE, id, chain));
}

const char *describe_thing(Scene *scene, const char *name, const char *class_name) {
    if (!*name && !*class_name)
        return NULL;
    return arena_format(&scene->arena, "%s%s%s%s%s", *name ? "name " : "", name,
                        *name && *class_name ? ", " : "", *class_name ? "class " : "", class_name);
}

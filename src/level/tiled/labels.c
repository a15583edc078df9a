/* The words by which rules select the things of a map. */
#include "level/tiled/placer.h"

/* The members of a property of a custom class are called PROPERTY.MEMBER. */
static uint32_t label_members(Scene *scene, const Element *element, const char *prefix,
                              uint32_t chain) {
    const Element *properties = element_child(element, "properties");
    if (!properties)
        return chain;
    FOR_EACH_CHILD(property, properties) {
        const char *key = element_text(property, "name", "");
        key = prefix ? arena_format(&scene->arena, "%s.%s", prefix, key) : key;
        chain = element_child(property, "properties")
                    ? label_members(scene, property, key, chain)
                    : scene_property(scene, key, element_text(property, "value", property->text),
                                     chain);
    }
    return chain;
}

uint32_t label_properties(Scene *scene, const Element *element, uint32_t chain) {
    return label_members(scene, element, NULL, chain);
}

uint32_t label_tile(Placer *placer, const Tile *tile, uint32_t chain) {
    const char *id = arena_format(&placer->own.arena, "%s/%u", tile->tileset->name, tile->id);
    return label_properties(placer->scene, tile->element,
                            scene_label(placer->scene, LABEL_TILE, id, chain));
}

const char *describe_thing(Scene *scene, const char *name, const char *class_name) {
    if (!*name && !*class_name)
        return NULL;
    return arena_format(&scene->arena, "%s%s%s%s%s", *name ? "name " : "", name,
                        *name && *class_name ? ", " : "", *class_name ? "class " : "", class_name);
}

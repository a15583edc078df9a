/* The words by which rules select a tile, and each of its physics polygons. */
#include "level/godot/placer.h"

#include <stdio.h>
#include <string.h>

/* Godot's numbers for the types of a value. */
enum { TYPE_BOOL = 1, TYPE_INT, TYPE_FLOAT, TYPE_STRING };

uint32_t godot_label_custom_data(GodotPlacer *placer, Properties tile_set, Properties source,
                                 const char *tile, uint32_t chain) {
    for (unsigned i = 0;; i++) {
        char key[96];
        snprintf(key, sizeof key, "custom_data_layer_%u/name", i);
        const char *name = variant_text(property(tile_set, key), NULL);
        if (!name)
            return chain;
        snprintf(key, sizeof key, "custom_data_layer_%u/type", i);
        double type = variant_number(property(tile_set, key), 0);
        const Variant unsaved = {type == TYPE_STRING ? "" : NULL, .is_flag = type == TYPE_BOOL};
        snprintf(key, sizeof key, "%s/custom_data_%u", tile, i);
        const Variant *value = property(source, key);
        if (!value && type >= TYPE_BOOL && type <= TYPE_STRING)
            value = &unsaved;
        if (value && *name)
            chain = godot_label_value(placer, name, value, chain);
    }
}

SceneEntry godot_tile_polygon(GodotPlacer *placer, Properties tile_set, Properties source,
                              const char *points_key, uint32_t chain) {
    static const char *const MASKS[] = {"collision_layer", "collision_mask"};
    const char *physics_layer = strstr(points_key, "physics_layer_");
    char key[128];
    SceneEntry entry = {0};
    for (size_t i = 0; i < COUNT_OF(MASKS); i++) {
        snprintf(key, sizeof key, "%.*s/%s", (int)strcspn(physics_layer, "/"), physics_layer,
                 MASKS[i]);
        chain = godot_label_layers(placer, MASKS[i], property(tile_set, key), chain);
        if (i == 0)
            entry.physics_layers = godot_physics_bits(property(tile_set, key));
    }
    snprintf(key, sizeof key, "%.*s/one_way", (int)(strrchr(points_key, '/') - points_key),
             points_key);
    entry.labels = godot_label_one_way(placer, property(source, key), chain);
    entry.is_one_way = variant_number(property(source, key), 0) != 0;
    return entry;
}

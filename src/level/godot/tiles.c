/* TileMapLayer and TileMap: each cell's art, its physics polygons, or the scene that it is. */
#include "base/base64.h"
#include "base/byte_order.h"
#include "base/path.h"
#include "level/godot/placer.h"

#include <stdio.h>
#include <string.h>

enum { CELL_SIZE = 12, FLIP_X = 0x1000, FLIP_Y = 0x2000, TRANSPOSE = 0x4000, ALTERNATIVE = 0xfff };

enum { SQUARE, ISOMETRIC, HALF_OFFSET, HEXAGON };

typedef struct Layer {
    GodotPlacer *placer;
    Placed placed; /* its path and labels are the layer's */
    Properties tile_set;
    bool is_enabled, collides;
    TileLayer *cells;
    Table looks;            /* by the last 8 bytes of a cell */
    size_t things_before;   /* that the scene had when the present look was begun */
    const DrawPlace *drawn; /* of the present look */
    LIST(const uint8_t *) scene_cells;
} Layer;

/* The entries that one tile gives. */
typedef struct Look {
    uint32_t first, end;
    bool is_scene;
} Look;

static SpritehitVector cell_centre(const void *context, int64_t column, int64_t row) {
    const Layer *layer = context;
    double shape = variant_number(property(layer->tile_set, "tile_shape"), SQUARE);
    double layout = variant_number(property(layer->tile_set, "tile_layout"), 0);
    bool upright = variant_number(property(layer->tile_set, "tile_offset_axis"), 0) != 0;
    double x = (double)column;
    double y = (double)row;
    double odd = (double)((upright ? column : row) & 1) / 2;
    const SpritehitVector layouts[6][2] = {{{x + odd, y}, {x, y + odd}},
                                           {{x + 0.5 - odd, y}, {x, y + 0.5 - odd}},
                                           {{x + y / 2, y}, {2 * x + y, y / 2}},
                                           {{x / 2, 2 * y + x}, {x, y + x / 2}},
                                           {{(x + y) / 2, y - x}, {x + y, (y - x) / 2}},
                                           {{(x - y) / 2, y + x}, {x - y, (y + x) / 2}}};
    SpritehitVector at =
        shape == SQUARE ? (SpritehitVector){x, y} : layouts[(int)fmin(fmax(layout, 0), 5)][upright];
    *(upright ? &at.x : &at.y) *= shape == ISOMETRIC ? 0.5 : shape == HEXAGON ? 0.75 : 1;
    SpritehitVector size = variant_vector(property(layer->tile_set, "tile_size"), 16);
    return (SpritehitVector){(at.x + 0.5) * size.x, (at.y + 0.5) * size.y};
}

static SpritehitVector cell_in_world(const void *context, int64_t column, int64_t row) {
    return sh_transform(&((const Layer *)context)->placed.matrix,
                        cell_centre(context, column, row));
}

static void set_outline(Lattice *lattice, const Layer *layer) {
    double shape = variant_number(property(layer->tile_set, "tile_shape"), SQUARE);
    bool upright = variant_number(property(layer->tile_set, "tile_offset_axis"), 0) != 0;
    SpritehitVector size = variant_vector(property(layer->tile_set, "tile_size"), 16);
    SpritehitVector flat = size;
    if (shape == ISOMETRIC)
        flat = (SpritehitVector){0};
    else if (shape == HEXAGON)
        flat = upright ? (SpritehitVector){size.x / 2, 0} : (SpritehitVector){0, size.y / 2};
    lattice_set_outline(lattice, (ShExtent){-size.x / 2, -size.y / 2, size.x / 2, size.y / 2}, flat,
                        &layer->placed.matrix);
}

static SpritehitMatrix turned(bool transpose, bool flip_x, bool flip_y) {
    double x = flip_x ? -1 : 1;
    double y = flip_y ? -1 : 1;
    return transpose ? (SpritehitMatrix){.b = y, .c = x} : (SpritehitMatrix){.a = x, .d = y};
}

static const Variant *member(Properties properties, const char *prefix, const char *name) {
    char key[96];
    snprintf(key, sizeof key, "%s%s", prefix, name);
    return property(properties, key);
}

static bool is_set(Properties properties, const char *prefix, const char *name) {
    return variant_number(member(properties, prefix, name), 0) != 0;
}

static Resource source_of(const Layer *layer, const uint8_t *cell) {
    char id[16];
    snprintf(id, sizeof id, "%u", little16(cell + 4));
    return godot_follow_text(layer->placer, member(layer->tile_set, "sources/", id));
}

/* Every frame of an animation has its duration saved. A still tile has one frame. */
static bool has_frame(Properties source, const char *place, unsigned frame) {
    char key[48];
    snprintf(key, sizeof key, "/animation_frame_%u/duration", frame);
    return !frame || member(source, place, key);
}

/* In tiles, from the first frame. */
static SpritehitVector frame_place(Properties source, const char *place, SpritehitVector size,
                                   double frame) {
    SpritehitVector step =
        sh_plus(size, variant_vector(member(source, place, "/animation_separation"), 0));
    double columns = variant_number(member(source, place, "/animation_columns"), 0);
    if (columns < 1)
        return (SpritehitVector){frame * step.x, 0};
    return (SpritehitVector){fmod(frame, columns) * step.x, floor(frame / columns) * step.y};
}

/* False for a tile that lies outside its texture, which Godot drops. */
static bool draw_tile(const Layer *layer, Properties source, const uint8_t *cell, const char *tile,
                      SpritehitMatrix matrix) {
    SpritehitVector unit = variant_vector(property(source, "texture_region_size"), 16);
    SpritehitVector gap = variant_vector(property(source, "separation"), 0);
    SpritehitVector at = variant_vector(property(source, "margins"), 0);
    char place[32];
    snprintf(place, sizeof place, "%u:%u", little16(cell + 6), little16(cell + 8));
    SpritehitVector size = variant_vector(member(source, place, "/size_in_atlas"), 1);
    SpritehitVector step = sh_plus(unit, gap);
    at = sh_plus(at, (SpritehitVector){little16(cell + 6) * step.x, little16(cell + 8) * step.y});
    ShExtent region = {at.x, at.y, at.x + size.x * step.x - gap.x, at.y + size.y * step.y - gap.y};
    Texture texture = godot_texture(layer->placer, property(source, "texture"));
    if (texture.image && (region.x1 > texture.size.x || region.y1 > texture.size.y))
        return false;
    SpritehitMatrix own = turned(is_set(source, tile, "/transpose"),
                                 is_set(source, tile, "/flip_h"), is_set(source, tile, "/flip_v"));
    const Variant *origin = member(source, tile, "/texture_origin");
    SpritehitVector shift =
        variant_vector(origin ? origin : member(source, tile, "/texture_offset"), 0);
    own.e = -shift.x;
    own.f = -shift.y;
    for (unsigned frame = 0; has_frame(source, place, frame); frame++) {
        SpritehitVector tiles = frame_place(source, place, size, frame);
        ShExtent shown = sh_extent_add(
            region, sh_extent_at((SpritehitVector){tiles.x * step.x, tiles.y * step.y}));
        if (!frame || (shown.x1 <= texture.size.x && shown.y1 <= texture.size.y))
            godot_draw(layer->placer, &texture, shown, REPEAT_OFF, sh_compose(&matrix, &own));
    }
    return true;
}

static bool finish_cell(const Layer *layer, const uint8_t *cell, Aspect aspect, unsigned number,
                        SceneEntry entry) {
    Arena *arena = &layer->placer->parts.scene->arena;
    entry.name = number ? arena_format(arena, "+%u", number) : "";
    entry.where = arena_format(arena, "%s/%d,%d", layer->placed.path, (int16_t)little16(cell),
                               (int16_t)little16(cell + 2));
    entry.layer = layer->cells;
    entry.drawn = layer->drawn;
    size_t things = layer->placer->parts.scene->things.count;
    if (things > layer->things_before)
        entry.thing = (uint32_t)things;
    return godot_finish(layer->placer, &layer->placed, aspect, entry);
}

/* Where it is not known what a tile has, both its art and its shapes are refused. */
static bool refuse_both(const Layer *layer, const uint8_t *cell, uint32_t labels) {
    const char *refusal = layer->placer->parts.refusal;
    if (!finish_cell(layer, cell, ASPECT_ART, 0, (SceneEntry){.labels = labels}))
        return false;
    layer->placer->parts.refusal = refusal;
    return finish_cell(layer, cell, ASPECT_SHAPE, 0, (SceneEntry){.labels = labels});
}

/* Only a TileMap looks among these for a tile that is gone. */
static bool has_proxies(const Layer *layer) {
    static const char *const LEVELS[] = {"source_level", "coords_level", "alternative_level"};
    for (size_t i = 0; i < COUNT_OF(LEVELS); i++) {
        const Variant *proxies = member(layer->tile_set, "tile_proxies/", LEVELS[i]);
        if (proxies && proxies->count)
            return !strcmp(layer->placed.node->type, "TileMap");
    }
    return false;
}

static SpritehitMatrix turn_of(const uint8_t *cell) {
    unsigned flags = little16(cell + 10);
    return turned(flags & TRANSPOSE, flags & FLIP_X, flags & FLIP_Y);
}

static uint32_t label_tile(const Layer *layer, const uint8_t *cell) {
    char id[32];
    snprintf(id, sizeof id, "%u/%u:%u", little16(cell + 4), little16(cell + 6), little16(cell + 8));
    return scene_label(layer->placer->parts.scene, LABEL_TILE, id, layer->placed.labels);
}

static const DrawPlace *order_tile(const Layer *layer, Properties source, const char *tile) {
    CanvasItem item = {.z_index = variant_number(member(source, tile, "/z_index"), 0),
                       .y_sort_origin = variant_number(member(source, tile, "/y_sort_origin"), 0)};
    return godot_order_tile(layer->placer, &layer->placed, item);
}

/* Each polygon is an entry of its own, since it has its own physics layer and one-way flag. */
static bool add_polygons(const Layer *layer, Properties source, const uint8_t *cell,
                         const char *tile, SpritehitMatrix matrix, uint32_t labels) {
    GodotPlacer *placer = layer->placer;
    Aspect aspect = layer->collides ? ASPECT_SHAPE : ASPECT_DISABLED;
    char prefix[64];
    size_t length = (size_t)snprintf(prefix, sizeof prefix, "%s/physics_layer_", tile);
    unsigned number = 0;
    for (const Property *each = properties_from(source, prefix);
         each && each < source.items + source.count && !strncmp(each->key, prefix, length);
         each++) {
        if (ends_in_any(each->key, "/points"))
            godot_add_polygon(placer, &each->value, 0, matrix);
        if (!parts_any(&placer->parts))
            continue;
        SceneEntry own = godot_tile_polygon(placer, layer->tile_set, source, each->key, labels);
        if (!finish_cell(layer, cell, aspect, number++, own))
            return false;
    }
    return true;
}

static bool add_art_and_polygons(const Layer *layer, Properties source, const uint8_t *cell,
                                 const char *tile, uint32_t labels) {
    SpritehitMatrix turn = turn_of(cell);
    SpritehitMatrix matrix = sh_compose_linear(&layer->placed.matrix, &turn);
    if (!draw_tile(layer, source, cell, tile, matrix))
        return true;
    labels = godot_label_custom_data(layer->placer, layer->tile_set, source, tile, labels);
    return finish_cell(layer, cell, layer->placed.hidden ? ASPECT_HIDDEN : ASPECT_ART, 0,
                       (SceneEntry){.labels = labels}) &&
           add_polygons(layer, source, cell, tile, matrix, labels);
}

/* A scene tile gives no entries, and nor does a tile that is gone from its source. */
static bool add_entries(Layer *layer, const uint8_t *cell, Look *look) {
    Resource source = source_of(layer, cell);
    char tile[32];
    snprintf(tile, sizeof tile, "%u:%u/%u", little16(cell + 6), little16(cell + 8),
             little16(cell + 10) & ALTERNATIVE);
    look->is_scene = source.type && !strcmp(source.type, "TileSetScenesCollectionSource");
    bool is_gone = !look->is_scene && !property(source.body, tile);
    uint32_t labels = label_tile(layer, cell);
    layer->drawn = order_tile(layer, source.body, tile);
    if (is_gone && has_proxies(layer))
        parts_refuse(&layer->placer->parts, "its tile is gone, and tile proxies are not read");
    if (layer->placer->parts.refusal)
        return refuse_both(layer, cell, labels);
    return look->is_scene || is_gone ||
           add_art_and_polygons(layer, source.body, cell, tile, labels);
}

static bool add_cell(Layer *layer, const uint8_t *cell) {
    const Scene *scene = layer->placer->parts.scene;
    void **known = table_slot(&layer->looks, cell + 4, CELL_SIZE - 4);
    if (!*known) {
        Look *look = *known = ARENA_NEW(&layer->placer->tree.arena, Look, 1);
        look->first = (uint32_t)scene->entries.count;
        layer->things_before = scene->things.count;
        if (!add_entries(layer, cell, look))
            return false;
        look->end = (uint32_t)scene->entries.count;
    }
    const Look *look = *known;
    for (uint32_t entry = look->first; entry < look->end; entry++)
        LIST_ADD(&layer->cells->cells,
                 (Cell){(int16_t)little16(cell), (int16_t)little16(cell + 2), entry});
    if (look->is_scene && layer->is_enabled)
        LIST_ADD(&layer->scene_cells, cell);
    return layer->cells->cells.count <= MAX_SPRITES || FAIL_TOO_MANY_SPRITES(layer->placer->error);
}

static bool place_scene_cell(const Layer *layer, const uint8_t *cell) {
    GodotPlacer *placer = layer->placer;
    int column = (int16_t)little16(cell);
    int row = (int16_t)little16(cell + 2);
    char key[32];
    snprintf(key, sizeof key, "scenes/%u", little16(cell + 10) & ALTERNATIVE);
    Resource scene = resources_follow(placer->tree.resources,
                                      member(source_of(layer, cell).body, key, "/scene"));
    if (!scene.type)
        return true;
    Node unread = {.type = "", .failure = scene.failure ? scene.failure : "it is no text scene"};
    Node *root =
        scene.file && !scene.failure ? tree_add(&placer->tree, scene.file, placer->error) : &unread;
    if (!root)
        return false;
    godot_apply_remotes(placer, root, 0);
    root->model = scene.file ? scene.file->path : NULL;
    Placed parent = layer->placed;
    parent.inherited = parent.passed_on;
    /* Godot turns a scene only if its root is a Node2D. A Control is just moved. */
    SpritehitMatrix turn = godot_space_of(root->type) == FLAT ? turn_of(cell) : SH_IDENTITY;
    parent.matrix = sh_compose_linear(&parent.matrix, &turn);
    SpritehitVector centre = cell_in_world(layer, column, row);
    parent.matrix.e = centre.x;
    parent.matrix.f = centre.y;
    parent.passed_on = scene_label(
        placer->parts.scene, LABEL_NAME, root->name ? root->name : "",
        godot_label_instance(placer, scene.name ? scene.name : "", scene.file, parent.inherited));
    parent.holds_scene_tile = true;
    root->name = arena_format(&placer->parts.scene->arena, "%d,%d", column, row);
    return godot_place(placer, &parent, root);
}

/* `problem` is why its cells cannot be read, or NULL. */
static bool place_layer(Layer layer, const uint8_t *cells, size_t size, const char *problem) {
    static const uint8_t ANY_CELL[CELL_SIZE] = {0};
    GodotPlacer *placer = layer.placer;
    Scene *scene = placer->parts.scene;
    layer.tile_set = godot_follow_text(placer, node_get(layer.placed.node, "tile_set")).body;
    Lattice lattice = lattice_of(cell_in_world, &layer);
    set_outline(&lattice, &layer);
    const SpritehitMatrix *m = &lattice.to_world;
    if (!(fabs(m->a) + fabs(m->b) + fabs(m->c) + fabs(m->d) + fabs(m->e) + fabs(m->f) < 0x1p52)) {
        lattice = (Lattice){.to_world = SH_IDENTITY};
        problem = "its cells have no finite place";
    }
    if (problem || size % CELL_SIZE)
        parts_refuse(&placer->parts, "%s", problem ? problem : "its tile data is damaged");
    layer.cells = scene_begin_layer(scene, layer.placed.path, lattice);
    bool is_refused = placer->parts.refusal;
    bool ok = !is_refused || add_cell(&layer, ANY_CELL);
    for (size_t at = 0; ok && !is_refused && at < size; at += CELL_SIZE)
        ok = add_cell(&layer, cells + at);
    ok = ok && scene_end_layer(scene, layer.cells, layer.placed.labels, placer->error);
    for (size_t i = 0; ok && !is_refused && i < layer.scene_cells.count; i++)
        ok = place_scene_cell(&layer, layer.scene_cells.items[i]);
    table_free(&layer.looks, NULL);
    free(layer.scene_cells.items);
    return ok;
}

/* Each of its numbers is `size` bytes. */
static bool unpack(const Variant *packed, size_t size, Bytes *bytes) {
    bytes_append(bytes, "", 0);
    for (size_t i = 0; packed && packed->numbers && i < packed->count; i++) {
        uint8_t word[4];
        if (!(fabs(packed->numbers[i]) <= UINT32_MAX))
            return false;
        store_little32(word, (uint32_t)(int64_t)packed->numbers[i]);
        bytes_append(bytes, word, size);
    }
    return !packed || !packed->items || base64_decode(variant_text(packed->items, "?"), bytes);
}

/* Its cells get its node's properties, but the scenes among them are things of their own. */
static void label_layer(Layer *layer, LabelKind kind, const char *text) {
    Scene *scene = layer->placer->parts.scene;
    layer->placed.labels = scene_label(scene, kind, text, layer->placed.labels);
    layer->placed.passed_on = scene_label(scene, kind, text, layer->placed.passed_on);
}

bool godot_place_tile_layer(GodotPlacer *placer, const Placed *placed) {
    bool enabled = node_flag(placed->node, "enabled", true);
    Layer layer = {placer, *placed, .is_enabled = enabled,
                   .collides = enabled && node_flag(placed->node, "collision_enabled", true)};
    layer.placed.hidden |= !enabled;
    label_layer(&layer, LABEL_LAYER, placed->node->name);
    Bytes data = {0};
    bool readable = unpack(node_get(placed->node, "tile_map_data"), 1, &data) &&
                    (!data.count || (data.count >= 2 && !little16((uint8_t *)data.items)));
    size_t version = data.count < 2 ? 0 : 2;
    bool ok = place_layer(layer, (uint8_t *)data.items + version, data.count - version,
                          readable ? NULL : "its tile_map_data is damaged, or of a newer version");
    free(data.items);
    return ok;
}

static const Variant *layer_member(const Node *node, unsigned number, const char *name) {
    char key[48];
    snprintf(key, sizeof key, "layer_%u/%s", number, name);
    return node_get(node, key);
}

static bool place_map_layer(GodotPlacer *placer, const Placed *placed, unsigned number) {
    const Node *node = placed->node;
    Scene *scene = placer->parts.scene;
    const char *name = variant_text(layer_member(node, number, "name"), "");
    name = *name ? name : arena_format(&scene->arena, "Layer%u", number);
    bool enabled = variant_number(layer_member(node, number, "enabled"), 1) != 0;
    Layer layer = {placer, *placed, .is_enabled = enabled, .collides = enabled};
    layer.placed.hidden |= !enabled;
    layer.placed.path = godot_child_path(placer, placed, name);
    godot_order_item(
        placer, &layer.placed,
        (CanvasItem){
            .z_index = variant_number(layer_member(node, number, "z_index"), 0),
            .y_sort_origin = variant_number(layer_member(node, number, "y_sort_origin"), 0),
            .sorts_by_y = variant_number(layer_member(node, number, "y_sort_enabled"), 0) != 0});
    label_layer(&layer, LABEL_GROUP, layer.placed.path);
    label_layer(&layer, LABEL_LAYER, name);
    Bytes data = {0};
    bool readable = unpack(layer_member(node, number, "tile_data"), 4, &data) &&
                    (!data.count || variant_number(node_get(node, "format"), 2) == 2);
    bool ok = place_layer(
        layer, (uint8_t *)data.items, data.count,
        readable ? NULL : "a TileMap that is damaged, or not of format = 2, is not read");
    free(data.items);
    return ok;
}

bool godot_place_tile_map(GodotPlacer *placer, const Placed *placed) {
    Indices numbers = {0};
    LIST_ADD(&numbers, 0);
    for (const Mention *mention = placed->node->mentions; mention; mention = mention->earlier)
        for (size_t i = 0; i < mention->section->body.count; i++)
            if (!strncmp(mention->section->body.items[i].key, "layer_", 6))
                LIST_ADD(&numbers,
                         (uint32_t)strtoul(mention->section->body.items[i].key + 6, NULL, 10));
    indices_sort(&numbers);
    bool ok = true;
    for (size_t i = 0; ok && i < numbers.count; i++)
        ok = place_map_layer(placer, placed, numbers.items[i]);
    free(numbers.items);
    return ok;
}

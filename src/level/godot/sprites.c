/* The nodes that are art. */
#include "level/godot/placer.h"

#include <string.h>

static void draw_picture(GodotPlacer *placer, const Placed *placed, const Texture *texture,
                         SpritehitVector corner, SpritehitVector size) {
    const Node *node = placed->node;
    SpritehitVector centre = sh_plus(variant_vector(node_get(node, "offset"), 0),
                                     sh_times(size, node_flag(node, "centered", true) ? 0 : 0.5));
    SpritehitMatrix own = {node_flag(node, "flip_h", false) ? -1 : 1, 0,        0,
                           node_flag(node, "flip_v", false) ? -1 : 1, centre.x, centre.y};
    godot_draw(placer, texture,
               (ShExtent){corner.x, corner.y, corner.x + size.x, corner.y + size.y}, placed->repeat,
               sh_compose(&placed->matrix, &own));
}

/* The latest of the node's sections that sets any of these keys, which end with NULL. */
static Properties latest_with(const Node *node, const char *const *keys) {
    for (const Mention *mention = node->mentions; mention; mention = mention->earlier)
        for (size_t i = 0; keys[i]; i++)
            if (property(mention->section->body, keys[i]))
                return mention->section->body;
    return (Properties){0};
}

static double frame_of_sheet(Parts *parts, const Node *node, double columns, double rows) {
    Properties body = latest_with(node, (const char *[]){"frame", "frame_coords", NULL});
    const Variant *coords = property(body, "frame_coords");
    SpritehitVector cell = variant_vector(coords, 0);
    bool is_in_a_column = cell.x >= 0 && cell.x < columns;
    double by_coords = is_in_a_column ? cell.y * columns + cell.x : 0;
    double frame = variant_number(property(body, "frame"), by_coords);
    if (coords && frame != by_coords)
        parts_refuse(parts, "its frame and its frame_coords disagree");
    return frame >= 0 && frame < columns * rows ? frame : 0;
}

bool godot_place_sprite(GodotPlacer *placer, const Placed *placed) {
    const Node *node = placed->node;
    Texture texture = godot_texture(placer, node_get(node, "texture"));
    SpritehitVector corner = {0};
    SpritehitVector size = texture.size;
    if (node_flag(node, "region_enabled", false)) {
        const Variant *region = node_get(node, "region_rect");
        corner = variant_vector(region, 0);
        size = (SpritehitVector){variant_part(region, 2, 0), variant_part(region, 3, 0)};
    }
    if (size.x < 0 || size.y < 0)
        parts_refuse(&placer->parts, "a region of a negative size is not read");
    double columns = fmax(variant_number(node_get(node, "hframes"), 1), 1);
    double rows = fmax(variant_number(node_get(node, "vframes"), 1), 1);
    double frame = frame_of_sheet(&placer->parts, node, columns, rows);
    SpritehitVector gap = variant_vector(node_get(node, "separation"), 0);
    SpritehitVector step = {(size.x + gap.x) / columns, (size.y + gap.y) / rows};
    corner = sh_plus(
        corner, (SpritehitVector){fmod(frame, columns) * step.x, floor(frame / columns) * step.y});
    draw_picture(placer, placed, &texture, corner, sh_minus(step, gap));
    return godot_finish_art(placer, placed);
}

/* An override of the animation, or of the frames, rewinds it. */
static double shown_frame(const Node *node) {
    Properties body =
        latest_with(node, (const char *[]){"frame", "animation", "sprite_frames", "frames", NULL});
    return variant_number(property(body, "frame"), 0);
}

static const Variant *shown_animation(GodotPlacer *placer, const Node *node) {
    Properties body = latest_with(node, (const char *[]){"sprite_frames", "frames", NULL});
    const Variant *frames = property(body, "sprite_frames");
    const Variant *all = property(
        godot_follow_text(placer, frames ? frames : property(body, "frames")).body, "animations");
    const char *name = variant_text(node_get(node, "animation"), "default");
    for (size_t i = 0; variant_item(all, i); i++)
        if (!strcmp(variant_text(dictionary_get(&all->items[i], "name"), ""), name))
            return &all->items[i];
    /* New frames fall back on their first animation, but a name that is set after them does not. */
    body = latest_with(node, (const char *[]){"animation", "sprite_frames", "frames", NULL});
    return property(body, "animation") ? NULL : variant_item(all, 0);
}

static void draw_frame(GodotPlacer *placer, const Placed *placed, const Variant *frame) {
    Texture texture = godot_texture(placer, texture_of_frame(frame));
    draw_picture(placer, placed, &texture, (SpritehitVector){0}, texture.size);
}

bool godot_place_animation(GodotPlacer *placer, const Placed *placed) {
    Scene *scene = placer->parts.scene;
    const Variant *frames = dictionary_get(shown_animation(placer, placed->node), "frames");
    double last = frames ? (double)frames->count - 1 : 0;
    size_t shown = (size_t)fmax(fmin(shown_frame(placed->node), last), 0);
    size_t first = scene->entries.count;
    draw_frame(placer, placed, variant_item(frames, shown));
    bool ok = godot_finish_art(placer, placed);
    if (scene->entries.count == first)
        return ok;
    for (size_t i = 0; ok && variant_item(frames, i); i++) {
        if (i == shown)
            continue;
        draw_frame(placer, placed, &frames->items[i]);
        placer->label_bytes += sizeof(SceneEntry) + sizeof(SpriteSpec);
        ok = godot_finish(placer, placed, NO_ASPECT,
                          (SceneEntry){.about = arena_format(&scene->arena, "frame %zu", i)});
    }
    scene->entries.items[first].other_frames = (uint32_t)(scene->entries.count - first - 1);
    return ok;
}

/* Whether the first four points go round an upright rectangle, starting along this axis. */
static bool is_upright(const Variant *points, int first_axis) {
    for (size_t i = 0; i < 4; i++) {
        SpritehitVector side =
            sh_minus(variant_point(points, (i + 1) % 4), variant_point(points, i));
        bool runs_along_x = (int)(i % 2) == first_axis;
        if ((side.x != 0) != runs_along_x || (side.y != 0) == runs_along_x)
            return false;
    }
    return true;
}

static SpritehitVector texel_of(const Node *node, SpritehitVector uv) {
    SpritehitVector scale = variant_vector(node_get(node, "texture_scale"), 1);
    uv = sh_plus(uv, variant_vector(node_get(node, "texture_offset"), 0));
    return (SpritehitVector){uv.x * scale.x, uv.y * scale.y};
}

static void draw_textured_polygon(GodotPlacer *placer, const Placed *placed, const Texture *texture,
                                  size_t count) {
    const Node *node = placed->node;
    const Variant *points = node_get(node, "polygon");
    const Variant *uv = node_get(node, "uv");
    SpritehitVector offset = variant_vector(node_get(node, "offset"), 0);
    SpritehitVector from = sh_plus(variant_point(points, 0), offset);
    SpritehitVector to = sh_plus(variant_point(points, 2), offset);
    /* Godot takes the points themselves unless each has a uv. */
    bool has_uv = uv && uv->count == 2 * count;
    SpritehitVector first = texel_of(node, has_uv ? variant_point(uv, 0) : from);
    SpritehitVector last = texel_of(node, has_uv ? variant_point(uv, 2) : to);
    int first_axis = is_upright(points, 1);
    const char *unread = NULL;
    if (count != 4 || !is_upright(points, first_axis))
        unread = "an outline that is no upright rectangle";
    else if ((has_uv && !is_upright(uv, first_axis)) || first.x == last.x || first.y == last.y)
        unread = "a uv that turns or distorts it";
    else if (variant_number(node_get(node, "texture_rotation"), 0) != 0)
        unread = "a texture_rotation";
    else if (texture->is_cut)
        unread = "an AtlasTexture";
    if (unread) {
        parts_refuse(&placer->parts, "a textured Polygon2D with %s is not read", unread);
        return;
    }
    SpritehitMatrix own = {(to.x - from.x) / (last.x - first.x),
                           0,
                           0,
                           (to.y - from.y) / (last.y - first.y),
                           (from.x + to.x) / 2,
                           (from.y + to.y) / 2};
    godot_draw(placer, texture,
               (ShExtent){fmin(first.x, last.x), fmin(first.y, last.y), fmax(first.x, last.x),
                          fmax(first.y, last.y)},
               placed->repeat, sh_compose(&placed->matrix, &own));
}

bool godot_place_polygon(GodotPlacer *placer, const Placed *placed) {
    static const char *const UNREAD[] = {"invert_enabled", "polygons", "bones"};
    const Node *node = placed->node;
    for (size_t i = 0; i < COUNT_OF(UNREAD); i++) {
        const Variant *value = node_get(node, UNREAD[i]);
        if (value && (value->count || variant_number(value, 0) != 0))
            parts_refuse(&placer->parts, "a Polygon2D with %s is not read", UNREAD[i]);
    }
    SpritehitVector offset = variant_vector(node_get(node, "offset"), 0);
    const Variant *points = node_get(node, "polygon");
    double inner = fmax(variant_number(node_get(node, "internal_vertex_count"), 0), 0);
    double corners = points ? floor((double)points->count / 2) - inner : 0;
    Texture texture = godot_texture(placer, node_get(node, "texture"));
    if (texture.image && corners >= 3)
        draw_textured_polygon(placer, placed, &texture, (size_t)corners);
    else
        godot_add_polygon(
            placer, points, inner,
            sh_compose(&placed->matrix, &(SpritehitMatrix){1, 0, 0, 1, offset.x, offset.y}));
    return godot_finish_art(placer, placed);
}

/* The nodes that are art. */
#include "level/godot/placer.h"

#include <string.h>

static bool place_picture(GodotPlacer *placer, const Placed *placed, const Texture *texture,
                          SpritehitVector corner, SpritehitVector size) {
    const Node *node = placed->node;
    SpritehitVector centre = sh_plus(variant_vector(node_get(node, "offset"), 0),
                                     sh_times(size, node_flag(node, "centered", true) ? 0 : 0.5));
    SpritehitMatrix own = {node_flag(node, "flip_h", false) ? -1 : 1, 0,        0,
                           node_flag(node, "flip_v", false) ? -1 : 1, centre.x, centre.y};
    godot_draw(placer, texture,
               (ShExtent){corner.x, corner.y, corner.x + size.x, corner.y + size.y}, placed->repeat,
               sh_compose(&placed->matrix, &own));
    return godot_finish_art(placer, placed);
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
    double frame = variant_number(node_get(node, "frame"), 0);
    frame = frame >= 0 && frame < columns * rows ? frame : 0;
    SpritehitVector gap = variant_vector(node_get(node, "separation"), 0);
    SpritehitVector step = {(size.x + gap.x) / columns, (size.y + gap.y) / rows};
    corner = sh_plus(
        corner, (SpritehitVector){fmod(frame, columns) * step.x, floor(frame / columns) * step.y});
    return place_picture(placer, placed, &texture, corner, sh_minus(step, gap));
}

/* An override of the animation, or of the frames, rewinds it. */
static double shown_frame(const Node *node) {
    for (const Mention *mention = node->mentions; mention; mention = mention->earlier) {
        Properties body = mention->section->body;
        if (property(body, "frame") || property(body, "animation") ||
            property(body, "sprite_frames"))
            return variant_number(property(body, "frame"), 0);
    }
    return 0;
}

bool godot_place_animation(GodotPlacer *placer, const Placed *placed) {
    const Variant *all = property(
        godot_follow_text(placer, node_get(placed->node, "sprite_frames")).body, "animations");
    const char *name = variant_text(node_get(placed->node, "animation"), "default");
    const Variant *chosen = variant_item(all, 0);
    for (size_t i = 0; variant_item(all, i); i++)
        if (!strcmp(variant_text(dictionary_get(&all->items[i], "name"), ""), name))
            chosen = &all->items[i];
    const Variant *frames = dictionary_get(chosen, "frames");
    double last = frames ? (double)frames->count - 1 : 0;
    const Variant *frame =
        variant_item(frames, (size_t)fmax(fmin(shown_frame(placed->node), last), 0));
    bool is_bare = frame && frame->call && *frame->call;
    Texture texture = godot_texture(placer, is_bare ? frame : dictionary_get(frame, "texture"));
    return place_picture(placer, placed, &texture, (SpritehitVector){0}, texture.size);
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
    godot_add_polygon(
        placer, node_get(node, "polygon"),
        variant_number(node_get(node, "internal_vertex_count"), 0),
        sh_compose(&placed->matrix, &(SpritehitMatrix){1, 0, 0, 1, offset.x, offset.y}));
    return godot_finish_art(placer, placed);
}

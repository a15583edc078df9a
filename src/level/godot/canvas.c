/* Where each node and tile comes in the order in which Godot draws a canvas. */
#include "level/godot/placer.h"

enum { MAX_Z = 4096 };

static double rank_at(const Canvas *canvas, SpritehitVector at) {
    double y =
        (at.x - canvas->origin.x) * canvas->down.x + (at.y - canvas->origin.y) * canvas->down.y;
    return isfinite(y) ? y : 0;
}

static DrawPlace *add_place(GodotPlacer *placer, const Canvas *parent, CanvasItem item) {
    DrawPlace *place = ARENA_NEW(&placer->parts.scene->arena, DrawPlace, 1);
    *place = (DrawPlace){.within = parent->of_children};
    double z = item.z_index;
    if (parent->own) {
        place->depth = (int16_t)(place->within->depth + 1);
        if (!item.has_absolute_z)
            z += parent->own->z;
    }
    place->z = (int16_t)fmin(fmax(z, -MAX_Z), MAX_Z);
    return place;
}

void godot_order_item(GodotPlacer *placer, Placed *placed, CanvasItem item) {
    Canvas *canvas = &placed->canvas;
    const SpritehitMatrix *m = &placed->matrix;
    SpritehitVector origin = {m->e, m->f};
    DrawPlace *place = add_place(placer, canvas, item);
    place->order = ++placer->canvas_items;
    if (canvas->sorts_by_y)
        place->rank = rank_at(canvas, origin);
    else if (item.is_behind_parent && place->within)
        place->rank = -1;
    /* Nested nodes that sort by y make one list, in the space of the outermost. */
    if (!canvas->sorts_by_y || !item.sorts_by_y) {
        double area = m->a * m->d - m->b * m->c;
        *canvas = (Canvas){.of_children = place, .sorts_by_y = item.sorts_by_y, .origin = origin};
        if (area != 0)
            canvas->down = (SpritehitVector){-m->b / area, m->a / area};
    }
    canvas->own = place;
    canvas->y_sort_origin = item.y_sort_origin;
}

void godot_order_node(GodotPlacer *placer, Placed *placed, Space space) {
    const Node *node = placed->node;
    if (space == PLAIN || node_flag(node, "top_level", false))
        placed->canvas = (Canvas){0};
    if (space == PLAIN)
        return;
    CanvasItem item = {.z_index = variant_number(node_get(node, "z_index"), 0),
                       .has_absolute_z = !node_flag(node, "z_as_relative", true),
                       .sorts_by_y = node_flag(node, "y_sort_enabled", false),
                       .is_behind_parent = node_flag(node, "show_behind_parent", false)};
    if (item.sorts_by_y)
        item.y_sort_origin = variant_number(node_get(node, "y_sort_origin"), 0);
    godot_order_item(placer, placed, item);
}

const DrawPlace *godot_order_tile(GodotPlacer *placer, const Placed *layer, CanvasItem tile) {
    const Canvas *canvas = &layer->canvas;
    DrawPlace *place = add_place(placer, canvas, tile);
    place->order = placer->canvas_items;
    if (canvas->sorts_by_y) {
        double shift = canvas->y_sort_origin + tile.y_sort_origin;
        place->rank =
            rank_at(canvas, (SpritehitVector){layer->matrix.c * shift, layer->matrix.d * shift});
        place->rank_per_pixel = canvas->down;
    }
    return place;
}

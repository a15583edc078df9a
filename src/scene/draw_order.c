#include "scene/draw_order.h"

void sort_for_drawing(const Stage *stage, SpriteIds *sprites) {
    (void)stage;
    sprite_ids_sort(sprites);
}

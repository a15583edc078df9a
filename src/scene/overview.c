#include "scene/overview.h"

#include "record/sprite.h"
#include "scene/draw_order.h"

/* Art that no rule selects may be missing or unread, and is then left out. */
static Selection *art_of(SceneOverview *view) {
    if (!view->art.prepared) {
        selection_from_range(&view->art, view->stage->scene, 0,
                             view->stage->index.scene->entries.count);
        selection_prepare(&view->art, view->stage, NULL);
    }
    return &view->art;
}

static SpritehitRect whole_area(void *context) {
    SceneOverview *view = context;
    const Selection *art = art_of(view);
    SpritehitRect area = {0};
    for (size_t i = 0; i < art->layers.count; i++)
        area = sh_rect_join(area, area_round(sh_extent_add(art->layers.items[i].layer->places,
                                                           art->layers.items[i].extent)));
    for (size_t i = 0; i < art->loose.count; i++) {
        SpritehitMover mover;
        SpritehitSprite box;
        stage_place_envelope(view->stage, loose_id(art->loose.items[i]), &mover);
        if (view->stage->entries[art->loose.items[i]].ready &&
            sprite_at(&mover, view->overview.time, &box))
            area = sh_rect_join(area, sprite_area(&box));
    }
    return area;
}

static void draw_sprite(const Stage *stage, SpriteId id, Panel *panel, double time, bool shapes) {
    const SceneEntry *entry = scene_entry_of(stage->scene, id);
    const PreparedEntry *prepared = stage_entry(stage, id);
    if (prepared->empty || (entry->layer && !panel_would_show(panel, stage_extent(stage, id))))
        return;
    for (uint32_t i = entry->part_count; i--;) {
        ReportedSprite part;
        SpritehitSprite sprite;
        Error unused;
        if ((entry->parts[i].shape != NULL) != shapes)
            continue;
        loaded_describe(&prepared->parts[i], 0, &part);
        if (loaded_place(&prepared->parts[i], 0, &part.mover, &unused) &&
            sprite_at(&part.mover, time, &sprite) &&
            !spritehit_move(&sprite, stage_offset(stage, id)))
            panel_draw_sprite(panel, &sprite, &part.pixels, PLAIN_COLOUR);
    }
}

static void draw(void *context, Panel *panel, double time) {
    SceneOverview *view = context;
    SpritehitMover window = envelope_of(sh_extent_of(panel->world));
    SpriteIds near = {0};
    selection_gather(art_of(view), view->stage, &window, 0, &near);
    sort_for_drawing(view->stage, &near);
    /* Shapes come last, as a veil: a region would otherwise hide all that it lies over. */
    for (int shapes = 0; shapes < 2; shapes++) {
        panel_start_layer(panel);
        for (size_t i = near.count; i--;)
            draw_sprite(view->stage, near.items[i], panel, time, shapes);
    }
    free(near.items);
}

void overview_init(SceneOverview *view, Stage *stage, double time) {
    Run *run = stage->run;
    *view = (SceneOverview){
        {++run->scenes_shown, time, whole_area, draw, view, !run->has_several_scenes},
        .stage = stage};
}

void overview_free(SceneOverview *view) {
    selection_free(&view->art);
}

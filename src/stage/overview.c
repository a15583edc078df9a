#include "stage/overview.h"

#include "record/sprite.h"
#include "stage/derive.h"
#include "stage/draw_order.h"

typedef struct SceneOverview {
    StageGuest guest;
    Overview overview;
    Stage *stage;
    Selection art;
} SceneOverview;

/* Art that no rule selects may be missing or unread, and is then left out. */
static Selection *art_of(SceneOverview *view) {
    if (!view->art.prepared) {
        selection_from_range(&view->art, view->stage->scene, 0,
                             view->stage->index.scene->entries.count);
        selection_prepare(&view->art, view->stage, NULL);
    }
    return &view->art;
}

/* Errors are the rule's to report. NULL after one. */
static Selection *select_quietly(Stage *stage, Names selectors, SelectionTerms terms) {
    Error ignored;
    Selection *selection = stage_select(stage, selectors, terms, &ignored);
    if (selection && !selection->prepared) {
        selection_prepare(selection, stage, NULL);
        /* It may lack sprites that failed, which a rule must still meet as an error. */
        selection->prepared = false;
    }
    return selection;
}

/* A level has its bounds and its shapes even where it has no art, or none that can be read. */
static SpritehitRect unseen_area(SceneOverview *view, bool has_art) {
    const char *selectors[] = {"level:bounds", "shape:*"};
    Stage *stage = view->stage;
    const Selection *unseen =
        stage->scene->needs_rules
            ? select_quietly(stage, (Names){selectors, has_art ? 1 : 2},
                             (SelectionTerms){.root_is_the_thing = stage->scene->is_part})
            : NULL;
    return unseen && unseen->finite_extent.x0 <= unseen->finite_extent.x1
               ? area_round(unseen->finite_extent)
               : (SpritehitRect){0};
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
    return sh_rect_join(area, unseen_area(view, area.w));
}

static void draw_sprite(const Stage *stage, SpriteId id, Panel *panel, double time, bool is_veil) {
    enum { FAINT = 48 };
    const SceneEntry *entry = scene_entry_of(stage->scene, id);
    const PreparedEntry *prepared = stage_entry(stage, id);
    if (prepared->empty || entry->transparency == UINT8_MAX ||
        (entry->layer && !panel_would_show(panel, stage_extent(stage, id))))
        return;
    for (uint32_t i = entry->part_count; i--;) {
        ReportedSprite part;
        SpritehitSprite sprite;
        Error unused;
        if ((entry->parts[i].shape || entry->transparency > FAINT) != is_veil)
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
    /* Shapes and faint layers come last, as a veil, or they would hide all that they lie over. */
    for (int is_veil = 0; is_veil < 2; is_veil++) {
        panel_start_layer(panel);
        panel->is_veil = is_veil;
        for (size_t i = near.count; i--;)
            draw_sprite(view->stage, near.items[i], panel, time, is_veil);
    }
    panel->is_veil = false;
    free(near.items);
}

/* Returns whether it drew anything. */
static bool draw_side(Stage *stage, Selection *side, Panel *panel, Colour colour, bool art_too,
                      bool cells_too) {
    SpritehitMover window = envelope_of(sh_extent_of(panel->world));
    SpriteIds near = {0};
    bool drew = false;
    if (side)
        selection_gather(side, stage, &window, 0, &near);
    panel_start_layer(panel);
    for (size_t i = 0; i < near.count; i++) {
        SpriteId id = near.items[i];
        const SceneEntry *entry = scene_entry_of(stage->scene, id);
        bool shows_anyway = entry->aspects == ART && entry->transparency < UINT8_MAX &&
                            entry->parts && !entry->parts->shape;
        if (!stage_entry(stage, id)->ready || entry->aspects == 1 << ASPECT_LEVEL ||
            (shows_anyway && !art_too) || (entry->layer && !cells_too))
            continue;
        SpritehitMover mover;
        stage_place(stage, (FrameRef){id, 0}, &mover);
        panel_draw_sprite(panel, &mover.sprite, NULL, colour);
        drew = true;
    }
    free(near.items);
    return drew;
}

/* Sprites that move are drawn by the finding, at its own moment. */
static Legend draw_sides(void *context, Panel *panel, const Rule *rule, bool all_of_b) {
    Stage *stage = ((SceneOverview *)context)->stage;
    Legend legend = {0};
    if (stage->steps >= 0)
        return legend;
    SelectionTerms terms = {.root_is_the_thing = stage->scene->is_part};
    if (draw_side(stage, select_quietly(stage, rule->b, terms), panel, B_COLOUR, all_of_b, true))
        legend.b = side_in_words(rule->b, &stage->arena);
    terms = terms_of_a(rule, stage->scene->is_part);
    if (!rule->to &&
        draw_side(stage, select_quietly(stage, rule->a, terms), panel, A_COLOUR, false, false))
        legend.a = side_in_words(rule->a, &stage->arena);
    return legend;
}

static void release(StageGuest *guest) {
    selection_free(&((SceneOverview *)guest)->art);
}

Overview *stage_overview(Stage *stage) {
    if (stage->overview)
        return stage->overview;
    Run *run = stage->run;
    SceneOverview *view = ARENA_NEW(&stage->arena, SceneOverview, 1);
    view->overview =
        (Overview){++run->scenes_shown, 0, whole_area, draw, draw_sides, view, run->level_count};
    view->stage = stage;
    stage_add_guest(stage, &view->guest, release);
    return stage->overview = &view->overview;
}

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

/* The looks of each entry are made once for a picture, since a tile may have a million cells. */
typedef struct Looks {
    Look *items;
    uint32_t count;
    bool are_made;
} Looks;

static Looks *looks_new(const Stage *stage) {
    return must_allocate_zeros(stage->scene->entries.count + 1, sizeof(Looks));
}

static void stamp_all(Painter *painter, const Looks *looks, const Stage *stage, SpriteId id) {
    for (uint32_t i = 0; i < looks->count; i++)
        painter->stamp(painter, &looks->items[i], stage_offset(stage, id));
}

/* The foremost part comes first. */
static Looks looks_of_art(const Stage *stage, SpriteId id, double time, bool is_veil,
                          Arena *arena) {
    enum { FAINT = 48 };
    const SceneEntry *entry = scene_entry_of(stage->scene, id);
    const PreparedEntry *prepared = stage_entry(stage, id);
    Looks looks = {.are_made = true};
    if (!prepared->ready || prepared->empty || entry->transparency == UINT8_MAX)
        return looks;
    for (uint32_t i = entry->part_count; i--;) {
        ReportedSprite part;
        Look look = {.plain = PLAIN_COLOUR};
        Error unused;
        if ((entry->parts[i].shape || entry->transparency > FAINT) != is_veil ||
            !loaded_place(&prepared->parts[i], 0, &part.mover, &unused) ||
            !sprite_at(&part.mover, time, &look.sprite))
            continue;
        loaded_describe(&prepared->parts[i], 0, &part);
        if (part.pixels.rgba)
            look.pixels = part.pixels;
        looks.items = looks.items ? looks.items : ARENA_NEW(arena, Look, i + 1);
        looks.items[looks.count++] = look;
    }
    return looks;
}

static SpriteIds sprites_in_sight(Selection *selection, Stage *stage, const Painter *painter) {
    SpritehitMover window = envelope_of(sh_extent_of(painter->world));
    SpriteIds near = {0};
    if (!selection || !selection->count)
        return near;
    /* Where all are wanted, they come in file order, and need no search and no sorting. */
    ShExtent all = selection->finite_extent;
    bool wants_all = (double)sh_rect_area(painter->world) >= (all.x1 - all.x0) * (all.y1 - all.y0);
    SpriteId id;
    for (SelectionCursor cursor = {0};
         wants_all && selection_next(selection, stage->scene, &cursor, &id);)
        LIST_ADD(&near, id);
    if (!wants_all)
        selection_gather(selection, stage, &window, 0, &near);
    return near;
}

static void draw(void *context, Painter *painter, double time) {
    SceneOverview *view = context;
    Stage *stage = view->stage;
    SpriteIds near = sprites_in_sight(art_of(view), stage, painter);
    sort_for_drawing(stage, &near);
    /* Shapes and faint layers come last, as a veil, or they would hide all that they lie over. */
    for (int is_veil = 0; is_veil < 2; is_veil++) {
        Arena arena = {0};
        Looks *of_entry = looks_new(stage);
        painter->start_layer(painter, is_veil);
        for (size_t i = near.count; i--;) {
            Looks *looks = &of_entry[scene_entry_index(stage->scene, near.items[i])];
            if (!looks->are_made)
                *looks = looks_of_art(stage, near.items[i], time, is_veil, &arena);
            stamp_all(painter, looks, stage, near.items[i]);
        }
        free(of_entry);
        arena_free(&arena);
    }
    painter->start_layer(painter, false);
    free(near.items);
}

static Looks looks_of_a_side(const Stage *stage, SpriteId id, int side, bool art_too,
                             Arena *arena) {
    const SceneEntry *entry = scene_entry_of(stage->scene, id);
    bool shows_anyway = entry->aspects == ART && entry->transparency < UINT8_MAX && entry->parts &&
                        !entry->parts->shape;
    if (!stage_entry(stage, id)->ready || entry->aspects == 1 << ASPECT_LEVEL ||
        (shows_anyway && !art_too) || (entry->layer && !side))
        return (Looks){.are_made = true};
    SpritehitMover mover;
    stage_place(stage, (FrameRef){id, 0}, &mover);
    spritehit_move(&mover.sprite, sh_times(stage_offset(stage, id), -1));
    Look look = {mover.sprite, .plain = side ? B_COLOUR : A_COLOUR};
    return (Looks){arena_copy(arena, &look, sizeof look), 1, true};
}

/* Sprites that move are drawn by the finding, at its own moment. The `a` of a rule for doors lies
 * in another level. */
static void draw_side(void *context, Painter *painter, const Rule *rule, int side, bool art_too) {
    Stage *stage = ((SceneOverview *)context)->stage;
    bool is_part = stage->scene->is_part;
    if (stage->steps >= 0 || (!side && rule->to))
        return;
    Selection *selection =
        side ? select_quietly(stage, rule->b, (SelectionTerms){.root_is_the_thing = is_part})
             : select_quietly(stage, rule->a, terms_of_a(rule, is_part));
    SpriteIds near = sprites_in_sight(selection, stage, painter);
    sprite_ids_sort(&near);
    Arena arena = {0};
    Looks *of_entry = looks_new(stage);
    painter->start_layer(painter, false);
    for (size_t i = 0; i < near.count; i++) {
        Looks *looks = &of_entry[scene_entry_index(stage->scene, near.items[i])];
        if (!looks->are_made)
            *looks = looks_of_a_side(stage, near.items[i], side, art_too, &arena);
        stamp_all(painter, looks, stage, near.items[i]);
    }
    free(of_entry);
    arena_free(&arena);
    free(near.items);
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
        (Overview){++run->scenes_shown, 0, whole_area, draw, draw_side, view, run->level_count};
    view->stage = stage;
    stage_add_guest(stage, &view->guest, release);
    return stage->overview = &view->overview;
}

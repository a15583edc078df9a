/* The places at which a body shares a pixel with some sprites. */
#include "rule/walk/places.h"

/* A sprite is in the way wherever one of its frames is. */
static void add_frames_of(ShContacts *contacts, const Stage *stage, SpriteId id) {
    for (uint32_t frame = 0; frame < stage_entry(stage, id)->frame_count; frame++) {
        SpritehitMover mover;
        stage_place(stage, (FrameRef){id, frame}, &mover);
        sh_contacts_add(contacts, &mover.sprite);
    }
}

/* What one entry of a layer has been found to be, at the fraction of a pixel of its last cell. */
typedef struct Probe {
    bool is_known, is_wholly_selected;
    const ShPattern *pattern;
    SpritehitVector fraction;
} Probe;

static void add_layer(ShContacts *contacts, const Stage *stage, const Selection *selection,
                      const TileLayer *layer) {
    Probe *probes = must_allocate_zeros(layer->entry_count, sizeof *probes);
    for (uint32_t i = 0; i < layer->cells.count && !contacts->stamps.status; i++) {
        const Cell *cell = &layer->cells.items[i];
        uint32_t entry = cell->entry + layer->entry_shift;
        Probe *probe = &probes[entry - layer->first_entry];
        if (!probe->is_known)
            *probe = (Probe){true, indices_have(&selection->set.entries, entry), .pattern = NULL};
        if (!probe->is_wholly_selected &&
            !sprite_ids_have(&selection->set.cells, cell_id(layer, i)))
            continue;
        SpritehitVector at = cell_position(layer, cell);
        SpritehitVector whole = {floor(at.x), floor(at.y)};
        SpritehitVector fraction = sh_minus(at, whole);
        if (!probe->pattern || probe->fraction.x != fraction.x || probe->fraction.y != fraction.y) {
            SpritehitMover mover;
            stage_place(stage, (FrameRef){cell_id(layer, i), 0}, &mover);
            spritehit_move(&mover.sprite, sh_times(whole, -1));
            probe->pattern = sh_contacts_learn(contacts, &mover.sprite);
            probe->fraction = fraction;
        }
        sh_contacts_add_copy(contacts, probe->pattern,
                             (SpritehitPixel){(int64_t)whole.x, (int64_t)whole.y});
    }
    free(probes);
}

SpritehitStatus walk_contacts_without(const Walk *walk, const Stage *stage,
                                      const Selection *selection, const Indices *left_out,
                                      ShArea *places) {
    ShContacts contacts = {&walk->body, .clip = walk->range};
    for (size_t i = 0; i < selection->layers.count; i++)
        add_layer(&contacts, stage, selection, selection->layers.items[i].layer);
    for (size_t i = 0; i < selection->loose.count; i++)
        if (!indices_have(left_out, selection->loose.items[i]))
            add_frames_of(&contacts, stage, loose_id(selection->loose.items[i]));
    return sh_contacts_finish(&contacts, places);
}

SpritehitStatus walk_contacts(const Walk *walk, const Stage *stage, const Selection *selection,
                              ShArea *places) {
    return walk_contacts_without(walk, stage, selection, &(Indices){0}, places);
}

SpritehitStatus walk_contacts_of(const Walk *walk, const Stage *stage, const SpriteIds *sprites,
                                 ShArea *places) {
    ShContacts contacts = {&walk->body, .clip = sh_rect_grow((SpritehitRect){0, 0, 1, 1}, 1 << 28)};
    for (size_t i = 0; i < sprites->count; i++)
        add_frames_of(&contacts, stage, sprites->items[i]);
    return sh_contacts_finish(&contacts, places);
}

SpritehitStatus walk_touches_of(const ShArea *contacts, ShArea *places) {
    ShStamps stamps = {0};
    sh_stamps_add_with_sides(&stamps, contacts);
    return sh_stamps_unite(&stamps, sh_rect_grow(sh_area_bounds(contacts), 1), places);
}

/* The places at which a body of one pixel meets a sprite are that sprite's pixels. */
static Walk walk_of_one_pixel(SpritehitRect range) {
    static ShStripe stripe = {0, 1, 0, 1};
    static ShSpan span = {0, 1};
    return (Walk){.body = {&stripe, &span, .stripe_count = 1, .span_count = 1}, .range = range};
}

SpritehitStatus pixels_of_selection(const Stage *stage, const Selection *selection,
                                    SpritehitRect clip, ShArea *pixels) {
    Walk walk = walk_of_one_pixel(clip);
    return walk_contacts(&walk, stage, selection, pixels);
}

SpritehitStatus pixels_of_sprites(const Stage *stage, const SpriteIds *sprites, ShArea *pixels) {
    Walk walk = walk_of_one_pixel((SpritehitRect){0});
    return walk_contacts_of(&walk, stage, sprites, pixels);
}

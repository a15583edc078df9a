#include "stage/selection.h"

#include "stage/derive.h"
#include "stage/roles.h"

#include <string.h>

/* A derived entry lies at the end of its stage, but takes its turn where its thing is in
 * the file. */
uint32_t file_order(const Scene *scene, uint32_t entry) {
    const Thing *thing = scene_thing(scene, scene->entries.items[entry].thing);
    return entry < thing->end ? entry : thing->lead;
}

static void put_in_file_order(Indices *loose, const Scene *scene) {
    SpriteIds keyed = {0};
    for (size_t i = 0; i < loose->count; i++)
        LIST_ADD(&keyed, (uint64_t)file_order(scene, loose->items[i]) << 32 | loose->items[i]);
    sprite_ids_sort(&keyed);
    for (size_t i = 0; i < keyed.count; i++)
        loose->items[i] = (uint32_t)keyed.items[i];
    free(keyed.items);
}

static void note_layer(Selection *selection, const TileLayer *layer) {
    if (!selection->layers.count ||
        selection->layers.items[selection->layers.count - 1].layer != layer)
        LIST_ADD(&selection->layers, (SelectedLayer){.layer = layer});
}

/* Lists its layers and its loose sprites, and counts them all. */
static void take_stock(Selection *selection, const Scene *scene) {
    const SpriteSet *set = &selection->set;
    selection->count = set->cells.count;
    size_t cell = 0;
    for (size_t i = 0; i < set->entries.count; i++) {
        uint32_t index = set->entries.items[i];
        for (; cell < set->cells.count && set->cells.items[cell] < loose_id(index); cell++)
            note_layer(selection, scene_layer_of(scene, set->cells.items[cell]));
        const SceneEntry *entry = &scene->entries.items[index];
        if (entry->layer)
            note_layer(selection, entry->layer);
        else if (!entry->is_empty_layer)
            LIST_ADD(&selection->loose, index);
        selection->count += scene_uses_of(scene, index);
    }
    for (; cell < set->cells.count; cell++)
        note_layer(selection, scene_layer_of(scene, set->cells.items[cell]));
    put_in_file_order(&selection->loose, scene);
}

static void add_art(Selection *selection, const Scene *scene, size_t first, size_t end) {
    for (uint32_t entry = (uint32_t)first; entry < end; entry++)
        if (scene->entries.items[entry].aspects & ART)
            LIST_ADD(&selection->set.entries, entry);
}

static bool shows_nothing(const Scene *scene, const Thing *thing) {
    for (uint32_t i = thing->lead; i < thing->end; i++)
        if (scene->entries.items[i].aspects & ART)
            return false;
    return true;
}

static bool add_points(Stage *stage, Chosen *chosen, Error *error) {
    const Scene *scene = stage->scene;
    SpriteSet unseen = {0};
    for (size_t i = 0; i < chosen->leads.entries.count; i++) {
        uint32_t lead = chosen->leads.entries.items[i];
        const Thing *thing = scene_thing(scene, scene->entries.items[lead].thing);
        if (thing->has_no_rectangle && !thing->is_elsewhere && shows_nothing(scene, thing))
            LIST_ADD(&unseen.entries, lead);
    }
    bool ok = derive_parts(stage, &(Form){ASPECT_POINT, NULL}, &unseen, &chosen->parts, error);
    sprite_set_free(&unseen);
    return ok;
}

static bool add_derived(Stage *stage, Chosen *chosen, SelectionTerms terms, Error *error) {
    if (chosen->aspect == ASPECT_ART && terms.usual_aspect) {
        chosen->aspect = terms.usual_aspect;
        chosen->parts.entries.count = chosen->parts.cells.count = 0;
    }
    if (chosen->aspect == ASPECT_THING)
        return choose_telling_parts(stage, &chosen->leads, &chosen->parts, error);
    if (chosen->aspect >= ASPECT_POINT)
        return derive_parts(stage, &(Form){chosen->aspect, NULL}, &chosen->leads, &chosen->parts,
                            error);
    if (chosen->aspect == ASPECT_LEVEL && chosen->parts.entries.count)
        chosen->parts.entries.count = stage_bounds(stage, chosen->parts.entries.items);
    if (chosen->aspect == ASPECT_ART && terms.takes_points && !chosen->is_only_a_star)
        return add_points(stage, chosen, error);
    return true;
}

/* A layer that is there but empty has no thing for a box or a point, and still counts as found. */
static bool finds_anything(const Chosen *chosen) {
    bool is_derived = chosen->aspect >= ASPECT_POINT;
    return !sprite_set_is_empty(&chosen->parts) ||
           (is_derived && (chosen->names_an_empty_layer || chosen->leads.entries.count));
}

static bool replace_things(Selection *selection, Stage *stage, const Rule *rule, Error *error) {
    const Scene *scene = stage->scene;
    SpriteSet leads = {0};
    selection_add_leads(selection, scene, &leads.entries);
    for (size_t i = 0; i < selection->set.cells.count; i++) {
        SpriteId id = selection->set.cells.items[i];
        uint32_t lead = scene_thing(scene, scene_entry_of(scene, id)->thing)->lead;
        /* The cells of the parts of one tile follow each other, as their entries do. */
        uint32_t cell = (uint32_t)id - (scene_cell_of(scene, id)->entry - lead);
        LIST_ADD(&leads.cells, cell_id(scene->entries.items[lead].layer, cell));
    }
    sprite_set_free(&selection->set);
    selection->set = (SpriteSet){0};
    bool ok = derive_parts(stage, &(Form){ASPECT_ART, rule}, &leads, &selection->set, error);
    sprite_set_tidy(&selection->set, scene);
    sprite_set_free(&leads);
    return ok;
}

static bool choose(Stage *stage, const char *text, SelectionTerms terms, Chosen *chosen,
                   Error *error) {
    int role = stage->run->world ? role_named(text) : -1;
    if (role < 0)
        return selector_choose(&stage->index, text, terms.root_is_the_thing, chosen, error) &&
               add_derived(stage, chosen, terms, error);
    /* A level may lack any role, so one always counts as found, as an empty layer does. */
    *chosen = (Chosen){ASPECT_THING, .names_an_empty_layer = true};
    return role_choose(stage, (Role)role, chosen, error);
}

bool stage_choose(Stage *stage, const char *selector, SelectionTerms terms, Chosen *all,
                  Error *error) {
    Chosen chosen;
    bool ok = choose(stage, selector, terms, &chosen, error);
    sprite_set_add(&all->parts, &chosen.parts);
    sprite_set_add(&all->leads, &chosen.leads);
    chosen_free(&chosen);
    return ok;
}

static bool add_selector(Selection *selection, Stage *stage, const char *text, SelectionTerms terms,
                         Error *error) {
    Chosen chosen;
    bool ok = choose(stage, text, terms, &chosen, error);
    LIST_ADD(&selection->matched, finds_anything(&chosen));
    sprite_set_add(&selection->set, &chosen.parts);
    sprite_set_add(&selection->named, &chosen.leads);
    chosen_free(&chosen);
    return ok;
}

typedef struct KeptNamed {
    StageGuest guest;
    Named named;
} KeptNamed;

static void free_named(StageGuest *guest) {
    named_free(&((KeptNamed *)guest)->named);
}

const Named *stage_name(Stage *stage, Names selectors) {
    Bytes key = {0};
    append_names(&key, selectors);
    void **slot = table_slot(&stage->named, key.items, key.count);
    free(key.items);
    if (!*slot) {
        KeptNamed *kept = *slot = ARENA_NEW(&stage->arena, KeptNamed, 1);
        kept->named = selectors_name(&stage->index, selectors, false);
        stage_add_guest(stage, &kept->guest, free_named);
    }
    return &((KeptNamed *)*slot)->named;
}

/* Drops what is excepted, and in a game what cannot be read. */
static void weed(SpriteSet *set, Stage *stage, Names except, bool must_be_readable) {
    const Scene *scene = stage->scene;
    const Named *excepted = stage_name(stage, except);
    size_t kept = 0;
    for (size_t i = 0; i < set->entries.count; i++) {
        uint32_t entry = set->entries.items[i];
        if (!named_holds_entry(excepted, scene, entry) &&
            (!must_be_readable || stage_can_read(stage, entry)))
            set->entries.items[kept++] = entry;
    }
    set->entries.count = kept;
    kept = 0;
    for (size_t i = 0; i < set->cells.count; i++) {
        SpriteId id = set->cells.items[i];
        if (!named_holds(excepted, scene, id) &&
            (!must_be_readable || stage_can_read(stage, scene_entry_index(scene, id))))
            set->cells.items[kept++] = id;
    }
    set->cells.count = kept;
}

SelectionTerms terms_of_a(const Rule *rule, bool is_in_a_part) {
    SelectionTerms terms = {is_in_a_part, .takes_points = true,
                            .replacer = rule_stands_in(rule) && !rule->to ? rule : NULL};
    if (rule->standard) {
        terms.usual_aspect = rule->standard->takes_cells ? ASPECT_CELL : ASPECT_THING;
        terms.except = rule->standard->except;
    }
    return terms;
}

static bool fill(Selection *selection, Stage *stage, Names selectors, SelectionTerms terms,
                 Error *error) {
    const Scene *scene = stage->scene;
    selection->passed_over = terms.root_is_the_thing ? 0 : scene->root;
    /* A sprite that is alone has nothing to be compared with. */
    if (!selectors.count && !terms.may_be_nothing && scene->sprite_count > 1)
        add_art(selection, scene, 0, stage->index.scene->entries.count);
    for (size_t i = 0; i < selectors.count; i++)
        if (!add_selector(selection, stage, selectors.items[i], terms, error))
            return false;
    sprite_set_tidy(&selection->set, scene);
    sprite_set_tidy(&selection->named, scene);
    if (terms.replacer && !replace_things(selection, stage, terms.replacer, error))
        return false;
    if (terms.except.count)
        weed(&selection->named, stage, terms.except, false);
    if (terms.except.count || stage->run->world)
        weed(&selection->set, stage, terms.except, stage->run->world);
    take_stock(selection, scene);
    return !stage->run->world || selection_prepare(selection, stage, error);
}

static void release(void *selection) {
    selection_free(selection);
    free(selection);
}

Selection *stage_select(Stage *stage, Names selectors, SelectionTerms terms, Error *error) {
    /* These two terms change nothing in a scene without a root, so its rules share more. */
    bool has_a_root = stage->scene->root;
    const char flags[] = {has_a_root && terms.root_is_the_thing ? 'r' : '-',
                          has_a_root && terms.takes_points ? 'p' : '-',
                          !selectors.count && terms.may_be_nothing ? 'n' : '-',
                          (char)terms.usual_aspect};
    Bytes key = {0};
    bytes_append(&key, flags, sizeof flags);
    bytes_append(&key, &(uintptr_t){(uintptr_t)terms.replacer}, sizeof(uintptr_t));
    append_names(&key, selectors);
    append_names(&key, terms.except);
    Selection *selection = table_get(&stage->selections, key.items, key.count);
    if (!selection) {
        selection = must_allocate_zeros(1, sizeof *selection);
        if (fill(selection, stage, selectors, terms, error)) {
            *table_slot(&stage->selections, key.items, key.count) = selection;
            stage->selected += selection->set.entries.count + selection->set.cells.count +
                               selection->named.entries.count + selection->named.cells.count;
        } else {
            release(selection);
            selection = NULL;
        }
    }
    free(key.items);
    return selection;
}

void stage_forget_selections(Stage *stage) {
    table_free(&stage->selections, release);
    stage->selected = 0;
}

void selection_from_range(Selection *selection, const Scene *scene, size_t first, size_t end) {
    add_art(selection, scene, first, end);
    take_stock(selection, scene);
}

void selection_of_entry(Selection *selection, const Scene *scene, uint32_t entry) {
    LIST_ADD(&selection->set.entries, entry);
    take_stock(selection, scene);
}

void selection_free(Selection *selection) {
    sprite_set_free(&selection->set);
    sprite_set_free(&selection->named);
    free(selection->matched.items);
    free(selection->loose.items);
    free(selection->layers.items);
    spritehit_broad_phase_free(selection->broad_phase);
}

static void measure(Selection *selection, const Stage *stage) {
    ShExtent all = SH_NO_EXTENT;
    ShExtent endless = SH_NO_EXTENT;
    for (size_t i = 0; i < selection->loose.count; i++) {
        uint32_t index = selection->loose.items[i];
        ShExtent *extent = stage->scene->entries.items[index].is_endless ? &endless : &all;
        if (stage->entries[index].ready)
            *extent = sh_extent_join(*extent, stage->entries[index].extent);
    }
    for (size_t i = 0; i < selection->layers.count; i++) {
        const SelectedLayer *selected = &selection->layers.items[i];
        all = sh_extent_join(all, sh_extent_add(selected->layer->places, selected->extent));
    }
    selection->finite_extent = all;
    selection->extent = sh_extent_join(all, endless);
}

bool selection_prepare(Selection *selection, Stage *stage, Error *error) {
    if (selection->prepared)
        return true;
    const Scene *scene = stage->scene;
    Indices entries = {0};
    for (size_t i = 0; i < selection->set.entries.count; i++)
        LIST_ADD(&entries, selection->set.entries.items[i]);
    for (size_t i = 0; i < selection->set.cells.count; i++)
        LIST_ADD(&entries, scene_entry_index(scene, selection->set.cells.items[i]));
    if (selection->set.cells.count)
        indices_sort(&entries);
    selection->prepared = stage_prepare(stage, &entries, error);
    for (size_t i = 0; i < selection->layers.count; i++) {
        SelectedLayer *selected = &selection->layers.items[i];
        const TileLayer *layer = selected->layer;
        size_t first = indices_rank(&entries, layer->first_entry);
        for (size_t k = first;
             k < entries.count && entries.items[k] < layer->first_entry + layer->entry_count; k++) {
            ShExtent extent = stage->entries[entries.items[k]].extent;
            selected->extent = k > first ? sh_extent_join(selected->extent, extent) : extent;
        }
    }
    free(entries.items);
    measure(selection, stage);
    return selection->prepared;
}

bool selection_next(const Selection *selection, const Scene *scene, SelectionCursor *cursor,
                    SpriteId *id) {
    uint32_t loose =
        cursor->loose < selection->loose.count ? selection->loose.items[cursor->loose] : UINT32_MAX;
    for (; cursor->layer < selection->layers.count; cursor->layer++, cursor->cell = 0) {
        const TileLayer *layer = selection->layers.items[cursor->layer].layer;
        if (loose != UINT32_MAX &&
            file_order(scene, loose) < layer->first_entry - layer->entry_shift)
            break;
        while (cursor->cell < layer->cells.count)
            if (selection_has(selection, scene, *id = cell_id(layer, cursor->cell++)))
                return true;
    }
    *id = loose_id(loose);
    cursor->loose += loose != UINT32_MAX;
    return loose != UINT32_MAX;
}

bool selection_another(Selection *selection, const Scene *scene, SpriteId but, SpriteId *id) {
    SelectionCursor cursor = {0};
    for (int i = 0; !selection->knows_firsts && i < 2; i++)
        selection_next(selection, scene, &cursor, &selection->firsts[i]);
    selection->knows_firsts = true;
    bool skips_first = selection->firsts[0] == but;
    *id = selection->firsts[skips_first];
    return selection->count > skips_first;
}

#include "select/selector.h"

typedef struct Chooser {
    const Selector *selector;
    const Scene *scene;
    uint32_t passed_over; /* the root of a level, which is no thing; else 0 */
    Chosen *chosen;
} Chooser;

/* `cell` is NULL to ask about all the sprites of the entry. */
static bool terms_hold(const Chooser *chooser, uint32_t entry, const SpriteId *cell) {
    for (size_t i = 0; i < chooser->selector->terms.count; i++) {
        const Term *term = &chooser->selector->terms.items[i];
        const SpriteSet *set = &term->match->set;
        bool matches =
            cell ? sprite_set_has(set, chooser->scene, *cell) : indices_have(&set->entries, entry);
        if (matches == term->negated)
            return false;
    }
    return true;
}

static bool has_wanted_aspect(const Chooser *chooser, uint32_t entry) {
    const Selector *selector = chooser->selector;
    if (chooser->scene->entries.items[entry].aspects >> selector->aspect & 1)
        return true;
    for (size_t i = 0; selector->aspect == ASPECT_ART && i < selector->terms.count; i++)
        if (indices_have(&selector->terms.items[i].match->by_value, entry))
            return true;
    return false;
}

static bool is_called_so(const Chooser *chooser, const Thing *thing) {
    for (size_t i = 0; i < chooser->selector->terms.count; i++) {
        const Term *term = &chooser->selector->terms.items[i];
        if (term_is_a_name(term) && !indices_have(&term->match->set.entries, thing->lead))
            return false;
    }
    return true;
}

/* A thing inside another is a thing of its own only for a selector that does not name the other. */
static uint32_t outermost_lead(const Chooser *chooser, const Thing *thing) {
    while (thing->holder && thing->holder != chooser->passed_over &&
           is_called_so(chooser, scene_thing(chooser->scene, thing->holder)))
        thing = scene_thing(chooser->scene, thing->holder);
    return thing->lead;
}

static bool is_a_lead(const Chooser *chooser, uint32_t index) {
    const SceneEntry *entry = &chooser->scene->entries.items[index];
    return entry->thing && entry->thing != chooser->passed_over &&
           entry->aspects != 1 << ASPECT_LEVEL &&
           scene_thing(chooser->scene, entry->thing)->lead == index;
}

static void offer_entry(const Chooser *chooser, uint32_t index) {
    if (!terms_hold(chooser, index, NULL))
        return;
    chooser->chosen->names_an_empty_layer |= chooser->scene->entries.items[index].is_empty_layer;
    if (has_wanted_aspect(chooser, index))
        LIST_ADD(&chooser->chosen->parts.entries, index);
    if (is_a_lead(chooser, index)) {
        const Thing *thing =
            scene_thing(chooser->scene, chooser->scene->entries.items[index].thing);
        LIST_ADD(&chooser->chosen->leads.entries, outermost_lead(chooser, thing));
    }
}

static void offer_cell(const Chooser *chooser, SpriteId id) {
    uint32_t index = scene_entry_index(chooser->scene, id);
    if (!terms_hold(chooser, index, &id))
        return;
    if (has_wanted_aspect(chooser, index))
        LIST_ADD(&chooser->chosen->parts.cells, id);
    if (is_a_lead(chooser, index))
        LIST_ADD(&chooser->chosen->leads.cells, id);
}

/* Starts from the term that matches least, and asks the others about each of its sprites. */
static void choose(const Chooser *chooser) {
    const Selector *selector = chooser->selector;
    const SpriteSet *least = NULL;
    bool names_cells = false;
    for (size_t i = 0; i < selector->terms.count; i++) {
        const Term *term = &selector->terms.items[i];
        if (!term->negated && (!least || term->match->set.entries.count < least->entries.count))
            least = &term->match->set;
        names_cells = names_cells || term->match->set.cells.count;
    }
    const TileLayer *last_layer = NULL;
    for (size_t i = 0; least && i < least->entries.count; i++) {
        uint32_t entry = least->entries.items[i];
        const TileLayer *layer = chooser->scene->entries.items[entry].layer;
        if (!layer || !names_cells)
            offer_entry(chooser, entry);
        else if (layer != last_layer)
            for (uint32_t cell = 0; cell < layer->cells.count; cell++)
                offer_cell(chooser, cell_id(layer, cell));
        last_layer = layer;
    }
    for (size_t i = 0; least && i < least->cells.count; i++)
        offer_cell(chooser, least->cells.items[i]);
}

static bool is_only_a_star(const Selector *selector) {
    for (size_t i = 0; i < selector->terms.count; i++) {
        const Term *term = &selector->terms.items[i];
        if (term_is_a_name(term) || (!term->negated && term->pattern.kinds >> LABEL_PROPERTY & 1))
            return false;
    }
    return true;
}

bool selector_choose(LabelIndex *index, const char *text, bool root_is_the_thing, Chosen *chosen,
                     Error *error) {
    Selector selector;
    bool ok = selector_read(&selector, index, text, error);
    *chosen = (Chosen){selector.aspect, .is_only_a_star = is_only_a_star(&selector)};
    if (ok)
        choose(&(Chooser){&selector, index->scene, root_is_the_thing ? 0 : index->scene->root,
                          chosen});
    indices_sort(&chosen->leads.entries);
    sprite_ids_sort(&chosen->leads.cells);
    sprite_ids_sort(&chosen->parts.cells);
    selector_free(&selector);
    return ok;
}

void chosen_free(Chosen *chosen) {
    sprite_set_free(&chosen->parts);
    sprite_set_free(&chosen->leads);
}

Named selectors_name(LabelIndex *index, Names selectors, bool root_is_the_thing) {
    Named named = {0};
    for (size_t i = 0; i < selectors.count; i++) {
        Chosen chosen;
        Error ignored;
        selector_choose(index, selectors.items[i], root_is_the_thing, &chosen, &ignored);
        sprite_set_add(&named.parts, &chosen.parts);
        sprite_set_add(&named.leads, &chosen.leads);
        chosen_free(&chosen);
    }
    sprite_set_tidy(&named.parts, index->scene);
    sprite_set_tidy(&named.leads, index->scene);
    return named;
}

bool named_holds_entry(const Named *named, const Scene *scene, uint32_t entry) {
    for (uint32_t at = scene->entries.items[entry].thing; at; at = scene_thing(scene, at)->holder)
        if (indices_have(&named->leads.entries, scene_thing(scene, at)->lead))
            return true;
    return indices_have(&named->parts.entries, entry);
}

bool named_holds(const Named *named, const Scene *scene, SpriteId id) {
    const TileLayer *layer = scene_layer_of(scene, id);
    if (layer && named->leads.cells.count) {
        /* The cells of the parts of one tile follow each other, as their entries do. */
        uint32_t lead = scene_thing(scene, scene_entry_of(scene, id)->thing)->lead;
        uint32_t first = (uint32_t)id - (scene_cell_of(scene, id)->entry - lead);
        if (sprite_ids_have(&named->leads.cells, cell_id(scene->entries.items[lead].layer, first)))
            return true;
    }
    return named_holds_entry(named, scene, scene_entry_index(scene, id));
}

void named_free(Named *named) {
    sprite_set_free(&named->parts);
    sprite_set_free(&named->leads);
}

const SpriteSet *chosen_sprites(const Chosen *chosen) {
    bool takes_any_thing = chosen->aspect == ASPECT_ART || chosen->aspect >= ASPECT_POINT;
    return takes_any_thing && sprite_set_is_empty(&chosen->parts) ? &chosen->leads : &chosen->parts;
}

static uint64_t count_sprites(const SpriteSet *set, const Scene *scene) {
    uint64_t count = set->cells.count;
    for (size_t i = 0; i < set->entries.count; i++)
        count += scene_uses_of(scene, set->entries.items[i]);
    return count;
}

uint64_t selectors_count(LabelIndex *index, Names selectors) {
    uint64_t count = 0;
    for (size_t i = 0; i < selectors.count; i++) {
        Chosen chosen;
        Error ignored;
        selector_choose(index, selectors.items[i], false, &chosen, &ignored);
        count += count_sprites(chosen_sprites(&chosen), index->scene);
        chosen_free(&chosen);
    }
    return count;
}

static bool suggest_aspect(LabelIndex *index, const char *text, Error *error) {
    Arena arena = {0};
    bool found = false;
    for (Aspect aspect = ASPECT_SHAPE; !found && aspect < ASPECT_LEVEL; aspect++) {
        const char *other = arena_format(&arena, "%s%s", ASPECT_PREFIXES[aspect], text);
        Chosen chosen;
        Error ignored;
        found = selector_choose(index, other, false, &chosen, &ignored) &&
                !sprite_set_is_empty(&chosen.parts);
        if (found)
            error_append(error, ", but '%.200s' would", other);
        chosen_free(&chosen);
    }
    arena_free(&arena);
    return found;
}

static void suggest_names(const Scene *scene, const Term *idle, Error *error) {
    unsigned kinds = idle->pattern.kinds;
    /* The ids that a reader makes up are many, and seldom what was meant. */
    if (scene->needs_rules)
        kinds &= ~(1U << LABEL_ID);
    Suggestions suggestions = {.typed = idle->pattern.glob};
    for (size_t i = 0; i < scene->labels.count; i++)
        if (kinds >> scene->labels.items[i].kind & 1)
            suggestions_offer(&suggestions, scene->labels.items[i].text);
    suggestions_append(&suggestions, error);
}

void selector_suggest(LabelIndex *index, const char *text, Error *error) {
    if (suggest_aspect(index, text, error))
        return;
    Selector selector;
    Error ignored;
    bool is_valid = selector_read(&selector, index, text, &ignored);
    const Term *idle = NULL;
    for (size_t i = 0; is_valid && !idle && i < selector.terms.count; i++) {
        const Term *term = &selector.terms.items[i];
        if (!term->negated && sprite_set_is_empty(&term->match->set))
            idle = term;
    }
    if (selector.aspect == ASPECT_LEVEL)
        error_append(error, "; level:bounds is the only such term");
    else if (idle)
        suggest_names(index->scene, idle, error);
    else if (selector.aspect)
        error_append(error, "; what it names has nothing for %s", ASPECT_PREFIXES[selector.aspect]);
    selector_free(&selector);
}

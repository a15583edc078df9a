#include "scene/selector.h"

#include <string.h>
#include <strings.h>

enum {
    PLAIN_KINDS = 1 << LABEL_GROUP | 1 << LABEL_LAYER | 1 << LABEL_CLASS | 1 << LABEL_NAME |
                  1 << LABEL_ID | 1 << LABEL_INSTANCE | 1 << LABEL_VALUE,
};

static const struct {
    const char *prefix;
    unsigned kinds;
} KIND_PREFIXES[] = {{"layer:", 1 << LABEL_LAYER},
                     {"class:", 1 << LABEL_CLASS},
                     {"name:", 1 << LABEL_NAME | 1 << LABEL_ID},
                     {"tile:", 1 << LABEL_TILE}};

typedef struct Match {
    SpriteSet set;
    Indices by_value; /* the entries that it reaches whatever their aspect */
    Indices named;    /* see Chosen */
} Match;

typedef struct Term {
    Pattern pattern;
    bool negated;
    const Match *match;
} Term;

typedef struct Selector {
    LIST(Term) terms;
    Aspect aspect;
} Selector;

bool sprite_set_has(const SpriteSet *set, const Scene *scene, SpriteId id) {
    return indices_have(&set->entries, scene_entry_index(scene, id)) ||
           sprite_ids_have(&set->cells, id);
}

void sprite_set_free(SpriteSet *set) {
    free(set->entries.items);
    free(set->cells.items);
}

static bool is_anything(const char *glob) {
    return !glob[strspn(glob, "*")];
}

typedef struct CellSearch {
    const Scene *scene;
    const TileLayer *layer;
    const Pattern *pattern;
    SpriteSet *set;
    Bytes name;
} CellSearch;

static void match_cell(void *context, uint32_t cell) {
    CellSearch *search = context;
    SpriteId id = cell_id(search->layer, cell);
    if (pattern_matches(search->pattern,
                        scene_sprite_name(search->scene, id, false, &search->name)))
        LIST_ADD(&search->set->cells, id);
}

/* Cells are too many to have labels. A glob is tried on them only if it could end as their names
 * do. */
static void match_cells(CellSearch *search) {
    const TileLayer *layer = search->layer;
    const char *glob = search->pattern->glob;
    const Indices *whole = &search->set->entries;
    size_t fixed = strcspn(glob, "*?");
    size_t length = strlen(layer->name);
    if (!*glob || !strchr("0123456789*?", glob[strlen(glob) - 1]) ||
        strncasecmp(glob, layer->name, fixed < length ? fixed : length) != 0 ||
        (fixed > length ? glob[length] != '/' : !glob[fixed]) ||
        indices_rank(whole, layer->first_entry + layer->entry_count) -
                indices_rank(whole, layer->first_entry) ==
            layer->entry_count)
        return;
    /* A letter that the layer's name lacks is in no cell's name. */
    for (const char *at = glob; *at; at++)
        if (!strchr("0123456789*?/,+-", *at) && !strchr(layer->name, *at) &&
            !strchr(layer->name, *at ^ 0x20))
            return;
    Cell first = {-INT32_MAX, -INT32_MAX, 0};
    Cell last = {INT32_MAX, INT32_MAX, 0};
    if (!glob[fixed]) {
        char *comma;
        first.column = last.column = (int32_t)strtol(glob + length + 1, &comma, 10);
        first.row = last.row = *comma ? (int32_t)strtol(comma + 1, NULL, 10) : 0;
    }
    tile_layer_visit(layer, first, last, match_cell, search);
}

static Match *find_match(LabelIndex *index, const Pattern *pattern) {
    const Scene *scene = index->scene;
    Match *match = must_allocate_zeros(1, sizeof *match);
    Indices labels = {0};
    label_index_search(index, pattern, &labels);
    label_index_bearers(index, &labels, &match->set.entries);
    CellSearch search = {scene, .pattern = pattern, &match->set};
    for (size_t i = 0; pattern->kinds >> LABEL_ID & 1 && i < scene->layers.count; i++) {
        search.layer = scene->layers.items[i];
        match_cells(&search);
    }
    free(search.name.items);
    sprite_ids_sort(&match->set.cells);
    Indices values = {0};
    for (size_t i = 0; !is_anything(pattern->glob) && i < labels.count; i++) {
        LabelKind kind = scene_label_at(scene, labels.items[i])->kind;
        if (kind == LABEL_VALUE)
            LIST_ADD(&values, labels.items[i]);
        if (kind == LABEL_INSTANCE || labels.items[i] <= scene->root_labels)
            LIST_ADD(&match->named, labels.items[i]);
    }
    label_index_bearers(index, &values, &match->by_value);
    free(values.items);
    free(labels.items);
    index->matched += 16 + match->set.entries.count + match->set.cells.count;
    return match;
}

static bool match_term(LabelIndex *index, Term *term) {
    const unsigned head[] = {term->pattern.kinds, term->pattern.any_case};
    Bytes key = {0};
    bytes_append(&key, head, sizeof head);
    bytes_append(&key, term->pattern.glob, strlen(term->pattern.glob));
    void **known = table_slot(&index->matches, key.items, key.count);
    free(key.items);
    term->match = *known = *known ? *known : find_match(index, &term->pattern);
    return term->match->set.entries.count || term->match->set.cells.count;
}

static void free_match(void *each) {
    Match *match = each;
    sprite_set_free(&match->set);
    free(match->by_value.items);
    free(match->named.items);
    free(match);
}

void selector_forget(LabelIndex *index) {
    table_free(&index->matches, free_match);
    index->matched = 0;
}

static bool take_prefix(char **text, const char *prefix) {
    size_t length = strlen(prefix);
    bool has = !strncasecmp(*text, prefix, length);
    *text = has ? text_trim(*text + length) : *text;
    return has;
}

static bool parse_term(Selector *selector, char *text, Error *error) {
    Term term = {.pattern.kinds = PLAIN_KINDS};
    text = text_trim(text);
    term.negated = take_prefix(&text, "!");
    for (Aspect aspect = ASPECT_SHAPE; aspect < ASPECT_COUNT; aspect++) {
        if (!take_prefix(&text, ASPECT_PREFIXES[aspect]))
            continue;
        if (selector->aspect && selector->aspect != aspect)
            return FAIL(error, "it cannot ask for both %s and %s",
                        ASPECT_PREFIXES[selector->aspect], ASPECT_PREFIXES[aspect]);
        selector->aspect = aspect;
        term.negated ^= take_prefix(&text, "!");
    }
    for (size_t i = 0; term.pattern.kinds == PLAIN_KINDS && i < COUNT_OF(KIND_PREFIXES); i++)
        if (take_prefix(&text, KIND_PREFIXES[i].prefix))
            term.pattern.kinds = KIND_PREFIXES[i].kinds;
    char *equals = strchr(text, '=');
    if (equals && term.pattern.kinds == PLAIN_KINDS) {
        *equals = '\0';
        const char *value = text_trim(equals + 1);
        char *end = text + strlen(text_trim(text));
        if (end == text || end[-1] == '!')
            return FAIL(error, "write a property as KEY=GLOB, or as !KEY=GLOB for all but those");
        memmove(end + 1, value, strlen(value) + 1);
        *end = '=';
        term.pattern.kinds |= 1 << LABEL_PROPERTY;
    }
    if (!*text || *text == '!')
        return FAIL(error, "term %zu %s", selector->terms.count + 1,
                    *text ? "has one ! too many" : "is empty");
    term.pattern.glob = text;
    LIST_ADD(&selector->terms, term);
    return true;
}

/* The terms point into the text, which is changed. */
static bool parse(Selector *selector, char *text, Error *error) {
    for (char *end; text; text = end ? end + 1 : NULL) {
        if ((end = strchr(text, '&')))
            *end = '\0';
        if (!parse_term(selector, text, error))
            return false;
    }
    bool any_positive = false;
    for (size_t i = 0; i < selector->terms.count; i++)
        any_positive = any_positive || !selector->terms.items[i].negated;
    if (!any_positive)
        LIST_ADD(&selector->terms, (Term){.pattern = {"*", PLAIN_KINDS, false}});
    return true;
}

static void selector_clear(Selector *selector) {
    free(selector->terms.items);
    *selector = (Selector){0};
}

/* `cell` is NULL to ask for the entry as a whole. */
static bool passes(const Selector *selector, const Scene *scene, uint32_t entry,
                   const SpriteId *cell) {
    bool reached = scene->entries.items[entry].aspects >> selector->aspect & 1;
    for (size_t i = 0; i < selector->terms.count; i++) {
        const Term *term = &selector->terms.items[i];
        if (term->negated == (cell ? sprite_set_has(&term->match->set, scene, *cell)
                                   : indices_have(&term->match->set.entries, entry)))
            return false;
        reached = reached || (!selector->aspect && indices_have(&term->match->by_value, entry));
    }
    return reached;
}

static void choose_cell(const Selector *selector, const Scene *scene, SpriteId id, Chosen *chosen) {
    if (passes(selector, scene, scene_entry_index(scene, id), &id))
        LIST_ADD(&chosen->set.cells, id);
}

/* Starts from the term that matches least, and asks the others about each. */
static void choose(const Selector *selector, const Scene *scene, Chosen *chosen) {
    const SpriteSet *least = NULL;
    bool names_cells = false;
    for (size_t i = 0; i < selector->terms.count; i++) {
        const Term *term = &selector->terms.items[i];
        if (!term->negated && (!least || term->match->set.entries.count < least->entries.count))
            least = &term->match->set;
        for (size_t k = 0; !term->negated && k < term->match->named.count; k++)
            LIST_ADD(&chosen->named, term->match->named.items[k]);
        names_cells = names_cells || term->match->set.cells.count;
    }
    const TileLayer *opened = NULL;
    for (size_t i = 0; least && i < least->entries.count; i++) {
        uint32_t entry = least->entries.items[i];
        const TileLayer *layer = names_cells ? scene->entries.items[entry].layer : NULL;
        if (!layer && passes(selector, scene, entry, NULL))
            LIST_ADD(&chosen->set.entries, entry);
        for (uint32_t cell = 0; layer && layer != opened && cell < layer->cells.count; cell++)
            choose_cell(selector, scene, cell_id(layer, cell), chosen);
        opened = layer;
    }
    for (size_t i = 0; least && i < least->cells.count; i++)
        choose_cell(selector, scene, least->cells.items[i], chosen);
}

bool selector_apply(LabelIndex *index, const char *glob, Chosen *chosen, Error *error) {
    Selector selector = {0};
    Bytes text = {0};
    if (index->matched > 16 * index->scene->entries.count + (1 << 20))
        selector_forget(index);
    bytes_append(&text, glob, strlen(glob));
    LIST_ADD(&selector.terms, (Term){.pattern = {glob, PLAIN_KINDS, false}});
    bool ok = true;
    if (!match_term(index, selector.terms.items)) {
        selector_clear(&selector);
        ok = parse(&selector, text.items, error) ||
             FAIL_WITHIN(error, "the selector '%.200s'", glob);
        for (size_t i = 0; ok && i < selector.terms.count; i++) {
            Term *term = &selector.terms.items[i];
            if ((term->pattern.any_case = !match_term(index, term)))
                match_term(index, term);
        }
    }
    if (ok)
        choose(&selector, index->scene, chosen);
    selector_clear(&selector);
    free(text.items);
    return ok;
}

static bool suggest_aspect(LabelIndex *index, const char *glob, Error *error) {
    Arena arena = {0};
    bool found = false;
    for (Aspect aspect = ASPECT_SHAPE; !found && aspect < ASPECT_LEVEL; aspect++) {
        const char *other = arena_format(&arena, "%s%s", ASPECT_PREFIXES[aspect], glob);
        Chosen chosen = {0};
        Error ignored;
        found = selector_apply(index, other, &chosen, &ignored) &&
                (chosen.set.entries.count || chosen.set.cells.count);
        if (found)
            error_append(error, ", but '%.200s' would", other);
        sprite_set_free(&chosen.set);
        free(chosen.named.items);
    }
    arena_free(&arena);
    return found;
}

void selector_suggest(LabelIndex *index, const char *glob, Error *error) {
    if (suggest_aspect(index, glob, error))
        return;
    Selector selector = {0};
    Bytes text = {0};
    Error ignored;
    bytes_append(&text, glob, strlen(glob));
    parse(&selector, text.items, &ignored);
    Term *idle = NULL;
    for (size_t i = 0; !idle && i < selector.terms.count; i++) {
        Term *term = &selector.terms.items[i];
        term->pattern.any_case = true;
        idle = term->negated || match_term(index, term) ? NULL : term;
    }
    if (idle && selector.aspect != ASPECT_LEVEL) {
        /* Ids are many, and seldom what was meant. */
        unsigned kinds = idle->pattern.kinds & ~(index->scene->needs_rules ? 1U << LABEL_ID : 0);
        Suggestions suggestions = {.typed = idle->pattern.glob};
        for (size_t i = 0; i < index->scene->labels.count; i++)
            if (kinds >> index->scene->labels.items[i].kind & 1)
                suggestions_offer(&suggestions, index->scene->labels.items[i].text);
        suggestions_append(&suggestions, error);
    } else if (selector.aspect == ASPECT_LEVEL) {
        error_append(error, "; level:bounds is the only such term, and this file may have none");
    } else if (selector.aspect) {
        error_append(error, "; what it names has nothing for %s", ASPECT_PREFIXES[selector.aspect]);
    }
    selector_clear(&selector);
    free(text.items);
}

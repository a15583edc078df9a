#include "select/term.h"

#include "base/phrases.h"

#include <ctype.h>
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

bool sprite_set_has(const SpriteSet *set, const Scene *scene, SpriteId id) {
    return indices_have(&set->entries, scene_entry_index(scene, id)) ||
           sprite_ids_have(&set->cells, id);
}

void sprite_set_add(SpriteSet *set, const SpriteSet *more) {
    for (size_t i = 0; i < more->entries.count; i++)
        LIST_ADD(&set->entries, more->entries.items[i]);
    for (size_t i = 0; i < more->cells.count; i++)
        LIST_ADD(&set->cells, more->cells.items[i]);
}

void sprite_set_tidy(SpriteSet *set, const Scene *scene) {
    indices_sort(&set->entries);
    sprite_ids_sort(&set->cells);
    size_t kept = 0;
    for (size_t i = 0; i < set->cells.count; i++)
        if (!indices_have(&set->entries, scene_entry_index(scene, set->cells.items[i])))
            set->cells.items[kept++] = set->cells.items[i];
    set->cells.count = kept;
}

void sprite_set_free(SpriteSet *set) {
    free(set->entries.items);
    free(set->cells.items);
}

static bool is_anything(const char *glob) {
    return !glob[strspn(glob, "*")];
}

bool term_is_a_name(const Term *term) {
    return !term->negated && !(term->pattern.kinds >> LABEL_PROPERTY & 1) &&
           !is_anything(term->pattern.glob);
}

typedef struct CellSearch {
    const Scene *scene;
    const TileLayer *layer;
    const char *glob;
    SpriteSet *set;
    Bytes name;
} CellSearch;

static void match_cell(void *context, uint32_t cell) {
    CellSearch *search = context;
    SpriteId id = cell_id(search->layer, cell);
    if (glob_matches_any_case(search->glob,
                              scene_sprite_name(search->scene, id, false, &search->name)))
        LIST_ADD(&search->set->cells, id);
}

/* A cell is called LAYER/COLUMN,ROW. */
static bool could_name_a_cell(const char *glob, const char *layer) {
    size_t fixed = strcspn(glob, "*?");
    size_t length = strlen(layer);
    bool ends_as_one = *glob && strchr("0123456789*?", glob[strlen(glob) - 1]);
    if (!ends_as_one || strncasecmp(glob, layer, fixed < length ? fixed : length) != 0)
        return false;
    bool goes_on_as_one = fixed > length ? glob[length] == '/' : glob[fixed] != '\0';
    for (const char *at = glob; goes_on_as_one && *at; at++) {
        bool is_in_layer_name = strchr(layer, *at) || strchr(layer, *at ^ ('a' ^ 'A'));
        if (!is_in_layer_name && !strchr("0123456789*?/,+-", *at))
            return false;
    }
    return goes_on_as_one;
}

static bool has_whole_layer(const SpriteSet *set, const TileLayer *layer) {
    size_t first = indices_rank(&set->entries, layer->first_entry);
    size_t end = indices_rank(&set->entries, layer->first_entry + layer->entry_count);
    return end - first == layer->entry_count;
}

/* Cells are too many to have labels, so a glob is tried on their names, where that could help. */
static void match_cells(CellSearch *search) {
    const TileLayer *layer = search->layer;
    if (!could_name_a_cell(search->glob, layer->name) || has_whole_layer(search->set, layer))
        return;
    Cell first = {-INT32_MAX, -INT32_MAX, 0};
    Cell last = {INT32_MAX, INT32_MAX, 0};
    if (glob_is_literal(search->glob)) {
        char *comma;
        first.column = (int32_t)strtol(search->glob + strlen(layer->name) + 1, &comma, 10);
        first.row = *comma ? (int32_t)strtol(comma + 1, NULL, 10) : 0;
        last = first;
    }
    tile_layer_visit(layer, first, last, match_cell, search);
}

static Match *find_match(LabelIndex *index, const Pattern *pattern) {
    const Scene *scene = index->scene;
    Match *match = must_allocate_zeros(1, sizeof *match);
    Indices labels = {0};
    label_index_search(index, pattern, &labels);
    label_index_entries(index, &labels, &match->set.entries);
    CellSearch search = {scene, .glob = pattern->glob, &match->set};
    for (size_t i = 0; pattern->kinds >> LABEL_ID & 1 && i < scene->layers.count; i++) {
        search.layer = scene->layers.items[i];
        match_cells(&search);
    }
    free(search.name.items);
    sprite_ids_sort(&match->set.cells);
    Indices values = {0};
    for (size_t i = 0; !is_anything(pattern->glob) && i < labels.count; i++)
        if (scene_label_at(scene, labels.items[i])->kind == LABEL_VALUE)
            LIST_ADD(&values, labels.items[i]);
    label_index_entries(index, &values, &match->by_value);
    free(values.items);
    free(labels.items);
    index->matched += 16 + match->set.entries.count + match->set.cells.count;
    return match;
}

static void match_term(LabelIndex *index, Term *term) {
    Bytes key = {0};
    bytes_append(&key, &term->pattern.kinds, sizeof term->pattern.kinds);
    bytes_append(&key, term->pattern.glob, strlen(term->pattern.glob));
    void **known = table_slot(&index->matches, key.items, key.count);
    free(key.items);
    if (!*known)
        *known = find_match(index, &term->pattern);
    term->match = *known;
}

static void free_match(void *each) {
    Match *match = each;
    sprite_set_free(&match->set);
    free(match->by_value.items);
    free(match);
}

void terms_forget(LabelIndex *index) {
    table_free(&index->matches, free_match);
    index->matched = 0;
}

static bool take_prefix(char **text, const char *prefix) {
    size_t length = strlen(prefix);
    bool has = !strncasecmp(*text, prefix, length);
    *text = has ? text_trim(*text + length) : *text;
    return has;
}

static bool parse_ids(Pattern *pattern, Error *error) {
    const char *ids = strrchr(pattern->glob, '/');
    pattern->lists_ids = pattern->kinds == 1 << LABEL_TILE && ids && strpbrk(ids, ",-");
    for (const char *at = ids; pattern->lists_ids && *at;) {
        at += 1 + strspn(at + 1, " ");
        size_t digits = strspn(at, "0123456789");
        at += digits;
        if (!digits || !strchr(",-:", *at))
            return FAIL(error, "write a list of tiles as tile:TILESET/3-9,12");
    }
    return true;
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
    char *equals = glob_find_sign(text, '=');
    if (equals && term.pattern.kinds == PLAIN_KINDS) {
        *equals = '\0';
        const char *value = text_trim(equals + 1);
        char *end = text + strlen(text_trim(text));
        if (end == text || end[-1] == '!')
            return FAIL(error, "write a property as KEY=GLOB, or as !KEY=GLOB for all but those");
        memmove(end + 1, value, strlen(value) + 1);
        *end = '=';
        term.pattern.kinds |= 1 << LABEL_PROPERTY | 1 << LABEL_ALIAS;
    }
    if (!*text || *text == '!')
        return FAIL(error, "term %zu %s", selector->terms.count + 1,
                    *text ? "has one ! too many" : "is empty");
    term.pattern.glob = text;
    bool ok = parse_ids(&term.pattern, error);
    LIST_ADD(&selector->terms, term);
    return ok;
}

static bool parse(Selector *selector, const char *written, Error *error) {
    bytes_append(&selector->text, written, strlen(written));
    for (char *text = selector->text.items, *end; text; text = end ? end + 1 : NULL) {
        if ((end = glob_find_sign(text, '&')))
            *end = '\0';
        if (!parse_term(selector, text, error))
            return FAIL_WITHIN(error, "the selector '%.200s'", written);
    }
    for (size_t i = 0; i < selector->terms.count; i++)
        if (!selector->terms.items[i].negated)
            return true;
    LIST_ADD(&selector->terms, (Term){.pattern = {"*", .kinds = PLAIN_KINDS}});
    return true;
}

bool selector_read(Selector *selector, LabelIndex *index, const char *text, Error *error) {
    *selector = (Selector){0};
    if (index->matched > 16 * index->scene->entries.count + (1 << 20))
        terms_forget(index);
    /* A name such as R&D is taken as it stands, if the scene has it. */
    Term whole = {.pattern = {text, .kinds = PLAIN_KINDS}};
    match_term(index, &whole);
    if (!sprite_set_is_empty(&whole.match->set)) {
        LIST_ADD(&selector->terms, whole);
        return true;
    }
    if (!parse(selector, text, error))
        return false;
    for (size_t i = 0; i < selector->terms.count; i++)
        match_term(index, &selector->terms.items[i]);
    return true;
}

void selector_free(Selector *selector) {
    free(selector->terms.items);
    free(selector->text.items);
}

bool selector_is_valid(const char *text, Error *error) {
    Selector selector = {0};
    bool ok = parse(&selector, text, error);
    selector_free(&selector);
    return ok;
}

const char *selector_escape(Arena *arena, const char *text) {
    Bytes escaped = {0};
    say_anew(&escaped);
    for (const char *at = text; *at; at++) {
        /* A term loses the blanks at its ends, so any character must do in their place. */
        bool is_an_outer_blank = isspace((unsigned char)*at) && (at == text || !at[1]);
        say(&escaped, strchr(GLOB_SIGNS, *at) ? "\\" : "");
        bytes_append(&escaped, is_an_outer_blank ? "?" : at, 1);
    }
    const char *result = arena_string(arena, escaped.items);
    free(escaped.items);
    return result;
}

bool selector_spells_out(const char *text, const char *name) {
    Selector selector = {0};
    Error ignored;
    parse(&selector, text, &ignored);
    bool found = false;
    for (size_t i = 0; !found && i < selector.terms.count; i++) {
        const Term *term = &selector.terms.items[i];
        found = !term->negated && !strcasecmp(term->pattern.glob, name);
    }
    selector_free(&selector);
    return found;
}

/* In Collisions=walls it is the value that tells, and in solid=true the key. */
static const char *telling_half(const char *glob, Arena *arena) {
    const char *equals = strchr(glob, '=');
    if (equals && !strcmp(equals, "=true"))
        return arena_text(arena, glob, (size_t)(equals - glob));
    bool has_a_word = equals && isalpha((unsigned char)equals[1]) && strcmp(equals, "=false") != 0;
    return arena_string(arena, has_a_word ? equals + 1 : glob);
}

/* Of a selector's terms, the first says what it is for, and the others only narrow that. */
static const char *selector_in_words(const char *text, Arena *arena) {
    Selector selector = {0};
    Error ignored;
    const Term *first = parse(&selector, text, &ignored) ? selector.terms.items : NULL;
    const char *words = text;
    if (!strncmp(text, "role:", strlen("role:")))
        words = arena_format(arena, "the %s", text + strlen("role:"));
    else if (first && selector.aspect == ASPECT_LEVEL)
        words = "the level";
    else if (first && first->pattern.kinds == 1 << LABEL_TILE && is_anything(first->pattern.glob))
        words = selector.aspect == ASPECT_SHAPE ? "the shapes of tiles" : "any tile";
    else if (first && !first->negated && !is_anything(first->pattern.glob) &&
             first->pattern.kinds != 1 << LABEL_TILE)
        words = telling_half(first->pattern.glob, arena);
    selector_free(&selector);
    return words;
}

const char *side_in_words(Names selectors, Arena *arena) {
    enum { MOST_NAMED = 4 };
    const char *words = NULL;
    for (size_t i = 0; i < selectors.count && i < MOST_NAMED; i++) {
        const char *one = selector_in_words(selectors.items[i], arena);
        words = words ? arena_format(arena, "%s or %s", words, one) : one;
    }
    return selectors.count > MOST_NAMED ? arena_format(arena, "%s or the like", words) : words;
}

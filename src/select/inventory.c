#include "select/inventory.h"

#include "base/phrases.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_ROOM = 1200, LONGEST_VALUE = 24, MOST_VALUES = 4 };

static const struct {
    LabelKind kind;
    const char *title;
} LISTS[] = {{LABEL_INSTANCE, "Scenes"},    {LABEL_LAYER, "Layers"}, {LABEL_CLASS, "Classes"},
             {LABEL_NAME, "Names"},         {LABEL_VALUE, "Values"}, {LABEL_TILE, "Tiles"},
             {LABEL_PROPERTY, "Properties"}};

static Tally *tally_for(Inventory *inventory, LabelKind kind, const char *prefix, const char *text,
                        size_t length, const char *ending) {
    Bytes key = {0};
    say_format(&key, "%c%s", '0' + kind, prefix);
    bytes_append(&key, text, length);
    say(&key, ending);
    void **slot = table_slot(&inventory->by_selector, key.items, key.count);
    if (!*slot) {
        Tally tally = {arena_string(&inventory->arena, key.items + 1), kind,
                       .order = inventory->tallies.count};
        LIST_ADD(&inventory->tallies, *slot = arena_copy(&inventory->arena, &tally, sizeof tally));
    }
    free(key.items);
    return *slot;
}

/* A value that reads like a sentence is a line of dialogue, which nobody selects by. */
static bool is_worth_listing(const char *value) {
    size_t length = strlen(value);
    return length <= LONGEST_VALUE && !strpbrk(value, " \n") &&
           !(length && strchr(".!?", value[length - 1]));
}

/* A key is listed with its values while those are few and short, and else as KEY=*. */
static void count_property(Inventory *inventory, const char *text, uint64_t sprites) {
    size_t length = strcspn(text, "=");
    Tally *key = tally_for(inventory, LABEL_PROPERTY, "", text, length, "=*");
    key->sprites += sprites;
    key->key = key;
    if (!is_worth_listing(text + length + 1))
        key->values = MOST_VALUES + 1;
    if (key->values > MOST_VALUES)
        return;
    Tally *value = tally_for(inventory, LABEL_PROPERTY, "", text, strlen(text), "");
    if (value == key)
        return;
    key->values += !value->key;
    value->key = key;
    value->sprites += sprites;
}

static void count_label(Inventory *inventory, const Label *label, const SceneEntry *entry,
                        uint64_t sprites) {
    const char *prefix =
        label->kind == LABEL_VALUE ? "" : ASPECT_PREFIXES[sh_first_bit(entry->aspects)];
    const char *text = label->text;
    if (label->kind == LABEL_PROPERTY)
        count_property(inventory, text, sprites);
    else if (label->kind == LABEL_TILE)
        tally_for(inventory, LABEL_TILE, "tile:", text, (size_t)(strrchr(text, '/') - text), "/*")
            ->sprites += sprites;
    else
        tally_for(inventory, label->kind, prefix, text, strlen(text), "")->sprites += sprites;
}

/* Of each kind of label but properties, only the lowest counts. */
static void count_entry(Inventory *inventory, const Scene *scene, uint32_t index) {
    const SceneEntry *entry = &scene->entries.items[index];
    unsigned counted = 1 << LABEL_GROUP | 1 << LABEL_ID | 1 << LABEL_ALIAS;
    if (scene->root)
        counted |= 1 << LABEL_NAME;
    if (!(entry->aspects & ART))
        counted |= 1 << LABEL_PROPERTY | 1 << LABEL_TILE;
    for (uint32_t chain = entry->labels; chain; chain = scene_label_at(scene, chain)->parent) {
        const Label *label = scene_label_at(scene, chain);
        if (!(counted >> label->kind & 1))
            count_label(inventory, label, entry, scene_uses_of(scene, index));
        if (label->kind != LABEL_PROPERTY)
            counted |= 1U << label->kind;
    }
}

/* A node is named for its thing, and not for the sprites and shapes that all things have inside. */
static void count_node(Inventory *inventory, const Scene *scene, uint32_t number) {
    const Thing *thing = scene_thing(scene, number);
    const char *name = scene_find_label(scene, scene_lead(scene, number)->labels, LABEL_NAME);
    if (thing->is_node && thing->holder == scene->root && name)
        tally_for(inventory, LABEL_NAME, "", name, strlen(name), "")->sprites++;
}

void inventory_add(Inventory *inventory, const Scene *scene) {
    for (uint32_t i = 0; i < scene->entries.count; i++)
        if (scene->entries.items[i].aspects)
            count_entry(inventory, scene, i);
    for (uint32_t number = 1; number <= scene->things.count; number++)
        count_node(inventory, scene, number);
}

static bool is_listed(const Tally *tally) {
    return !tally->key || (tally->key->values > MOST_VALUES) == (tally == tally->key);
}

static void say_list(Bytes *text, const Inventory *inventory, LabelKind kind) {
    size_t start = text->count;
    size_t left_out = 0;
    for (size_t i = 0; i < inventory->tallies.count; i++) {
        const Tally *tally = inventory->tallies.items[i];
        if (tally->kind != kind || !is_listed(tally))
            continue;
        if (text->count + strlen(tally->selector) >= LINE_ROOM) {
            left_out++;
            continue;
        }
        say_between(text, text->count > start ? ", " : "", tally->selector, "");
        say_format(text, " (%" PRIu64 ")", tally->sprites);
    }
    if (left_out)
        say_format(text, " and %zu more", left_out);
}

static int most_common_first(const void *first, const void *second) {
    const Tally *a = *(Tally *const *)first;
    const Tally *b = *(Tally *const *)second;
    return a->sprites != b->sprites ? ORDER(b->sprites, a->sprites) : ORDER(a->order, b->order);
}

void inventory_tell(Inventory *inventory, Run *run) {
    LIST_SORT(&inventory->tallies, most_common_first);
    Bytes text = {0};
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        say_between(say_anew(&text), "", LISTS[i].title, ": ");
        size_t start = text.count;
        say_list(&text, inventory, LISTS[i].kind);
        if (text.count > start)
            run_note(run, text.items);
    }
    free(text.items);
}

void inventory_free(Inventory *inventory) {
    table_free(&inventory->by_selector, NULL);
    free(inventory->tallies.items);
    arena_free(&inventory->arena);
}

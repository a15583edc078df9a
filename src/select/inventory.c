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

/* Its word is a selector that takes something. */
typedef struct Listed {
    Tally tally;
    struct Listed *key; /* for a property: the one for KEY=* */
    size_t values;      /* in that one: how many the key has */
} Listed;

static Listed *count_as(Tallies *inventory, LabelKind kind, const char *prefix, const char *text,
                        size_t length, const char *ending, uint64_t sprites) {
    Bytes selector = {0};
    say(&selector, prefix);
    bytes_append(&selector, text, length);
    say(&selector, ending);
    Tally *tally = tallies_add(inventory, kind, selector.items, false);
    tally->count += sprites;
    free(selector.items);
    return (Listed *)tally;
}

/* A value that reads like a sentence is a line of dialogue, which nobody selects by. */
static bool is_worth_listing(const char *value) {
    size_t length = strlen(value);
    return length <= LONGEST_VALUE && !strpbrk(value, " \n") &&
           !(length && strchr(".!?", value[length - 1]));
}

/* A key is listed with its values while those are few and short, and else as KEY=*. */
static void count_property(Tallies *inventory, const char *text, uint64_t sprites) {
    size_t length = strcspn(text, "=");
    Listed *key = count_as(inventory, LABEL_PROPERTY, "", text, length, "=*", sprites);
    key->key = key;
    if (!is_worth_listing(text + length + 1))
        key->values = MOST_VALUES + 1;
    if (key->values > MOST_VALUES || !strcmp(text + length, "=*"))
        return;
    Listed *value = count_as(inventory, LABEL_PROPERTY, "", text, strlen(text), "", sprites);
    key->values += !value->key;
    value->key = key;
}

static void count_label(Tallies *inventory, const Label *label, const SceneEntry *entry,
                        uint64_t sprites) {
    const char *prefix =
        label->kind == LABEL_VALUE ? "" : ASPECT_PREFIXES[sh_first_bit(entry->aspects)];
    const char *text = label->text;
    if (label->kind == LABEL_PROPERTY)
        count_property(inventory, text, sprites);
    else if (label->kind == LABEL_TILE)
        count_as(inventory, LABEL_TILE, "tile:", text, (size_t)(strrchr(text, '/') - text), "/*",
                 sprites);
    else
        count_as(inventory, label->kind, prefix, text, strlen(text), "", sprites);
}

/* Of each kind of label but properties, only the lowest counts. */
static void count_entry(Tallies *inventory, const Scene *scene, uint32_t index) {
    const SceneEntry *entry = &scene->entries.items[index];
    unsigned counted = 1 << LABEL_GROUP | 1 << LABEL_ID | 1 << LABEL_ALIAS;

    if (!(entry->aspects & ART))
        counted |= 1 << LABEL_PROPERTY | 1 << LABEL_TILE;
    FOR_EACH_LABEL (label, scene, entry->labels, 0) {
        bool is_a_generated_name = label->kind == LABEL_NAME && label->is_incidental;
        if (!(counted >> label->kind & 1) && !label_is_a_link(label) && !is_a_generated_name)
            count_label(inventory, label, entry, scene_uses_of(scene, index));
        if (label->kind != LABEL_PROPERTY)
            counted |= 1U << label->kind;
    }
}

/* A generated name is listed for a thing, and not for the sprites and shapes that lie inside it. */
static void count_generated_name(Tallies *inventory, const Scene *scene, uint32_t number) {
    if (scene_thing(scene, number)->holder != scene->root || scene_lead(scene, number)->layer)
        return;
    FOR_EACH_LABEL (label, scene, scene_lead(scene, number)->labels, 0) {
        if (label->kind != LABEL_NAME)
            continue;
        if (label->is_incidental)
            tallies_add(inventory, LABEL_NAME, label->text, false)->count++;
        return;
    }
}

void inventory_add(Tallies *inventory, const Scene *scene) {
    inventory->item_size = sizeof(Listed);
    for (uint32_t i = 0; i < scene->entries.count; i++)
        if (scene->entries.items[i].aspects)
            count_entry(inventory, scene, i);
    for (uint32_t number = 1; number <= scene->things.count; number++)
        count_generated_name(inventory, scene, number);
}

static bool is_listed(const Listed *listed) {
    return !listed->key || (listed->key->values > MOST_VALUES) == (listed == listed->key);
}

static void say_list(Bytes *text, const Tallies *inventory, LabelKind kind) {
    size_t start = text->count;
    size_t left_out = 0;
    for (size_t i = 0; i < inventory->all.count; i++) {
        const Tally *tally = inventory->all.items[i];
        if (tally->label != kind || !is_listed((const Listed *)tally))
            continue;
        if (text->count + strlen(tally->word) >= LINE_ROOM) {
            left_out++;
            continue;
        }
        say_between(text, text->count > start ? ", " : "", tally->word, "");
        say_format(text, " (%" PRIu64 ")", tally->count);
    }
    if (left_out)
        say_format(text, " and %zu more", left_out);
}

void inventory_list(Tallies *inventory, Strings *lines) {
    tallies_sort(inventory);
    Bytes text = {0};
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        say_between(say_anew(&text), "", LISTS[i].title, ": ");
        size_t start = text.count;
        say_list(&text, inventory, LISTS[i].kind);
        if (text.count > start)
            LIST_ADD(lines, arena_string(&inventory->arena, text.items));
    }
    free(text.items);
}

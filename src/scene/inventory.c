#include "scene/inventory.h"

#include "record/phrases.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_ROOM = 600 };

static const struct {
    LabelKind kind;
    const char *title;
} LISTS[] = {{LABEL_INSTANCE, "Scenes"},
             {LABEL_LAYER, "Layers"},
             {LABEL_CLASS, "Classes"},
             {LABEL_VALUE, "Values"},
             {LABEL_PROPERTY, "Properties"}};

static void count_label(Inventory *inventory, const Label *label, const SceneEntry *entry,
                        uint64_t sprites) {
    const char *prefix =
        label->kind == LABEL_VALUE ? "" : ASPECT_PREFIXES[sh_first_bit(entry->aspects)];
    Bytes key = {0};
    say_format(&key, "%c%s", '0' + label->kind, prefix);
    say(&key, label->text);
    void **slot = table_slot(&inventory->by_selector, key.items, key.count);
    if (!*slot) {
        Tally tally = {arena_string(&inventory->arena, key.items + 1), label->kind, 0};
        *slot = arena_copy(&inventory->arena, &tally, sizeof tally);
        LIST_ADD(&inventory->tallies, *slot);
    }
    ((Tally *)*slot)->sprites += sprites;
    free(key.items);
}

/* Of each kind of label but properties, only the lowest counts. */
static void count_entry(Inventory *inventory, const Scene *scene, uint32_t index) {
    const SceneEntry *entry = &scene->entries.items[index];
    unsigned counted = 1 << LABEL_GROUP | 1 << LABEL_NAME | 1 << LABEL_ID | 1 << LABEL_TILE;
    for (uint32_t chain = entry->labels; chain; chain = scene_label_at(scene, chain)->parent) {
        const Label *label = scene_label_at(scene, chain);
        bool is_property = label->kind == LABEL_PROPERTY;
        if (!(counted >> label->kind & 1) && (!is_property || entry->aspects & ART))
            count_label(inventory, label, entry, scene_uses_of(scene, index));
        if (!is_property)
            counted |= 1U << label->kind;
    }
}

void inventory_add(Inventory *inventory, const Scene *scene) {
    for (uint32_t i = 0; i < scene->entries.count; i++)
        if (scene->entries.items[i].aspects)
            count_entry(inventory, scene, i);
}

static void say_list(Bytes *text, const Inventory *inventory, LabelKind kind, const char *title) {
    size_t start = text->count;
    size_t left_out = 0;
    for (size_t i = 0; i < inventory->tallies.count; i++) {
        const Tally *tally = inventory->tallies.items[i];
        if (tally->kind != kind)
            continue;
        if (text->count - start + strlen(tally->selector) >= LINE_ROOM) {
            left_out++;
            continue;
        }
        say_between(text, "", text->count == start ? title : NULL, ": ");
        say_between(text, text->items[text->count - 1] == ')' ? ", " : "", tally->selector, "");
        say_format(text, " (%" PRIu64 ")", tally->sprites);
    }
    if (text->count == start)
        return;
    if (left_out)
        say_format(text, " and %zu more", left_out);
    say_next_cell(text);
}

void say_inventory(Bytes *text, const Inventory *inventory) {
    for (size_t i = 0; i < COUNT_OF(LISTS); i++)
        say_list(text, inventory, LISTS[i].kind, LISTS[i].title);
}

void inventory_free(Inventory *inventory) {
    table_free(&inventory->by_selector, NULL);
    free(inventory->tallies.items);
    arena_free(&inventory->arena);
}

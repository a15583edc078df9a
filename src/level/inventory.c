/* What a map holds, for someone who has yet to write a rule. */
#include "base/table.h"
#include "level/level.h"

#include <string.h>

enum { LIST_ROOM = 1200 }; /* bytes of the message for each list */

typedef struct Tally {
    const char *name;
    size_t count;
} Tally;

typedef struct Tallies {
    Tally *items; /* in order of first appearance */
    size_t count;
    Table by_name;
} Tallies;

static void add(Tallies *tallies, const char *name, size_t count) {
    if (!name)
        return;
    void **tally = table_slot(&tallies->by_name, name, strlen(name));
    if (!*tally) {
        *tally = &tallies->items[tallies->count];
        tallies->items[tallies->count++] = (Tally){name, 0};
    }
    ((Tally *)*tally)->count += count;
}

static void append_tallies(const Tallies *tallies, const char *title, Error *error) {
    error_append(error, ". %s: %s", title, tallies->count ? "" : "none");
    size_t end = strlen(error->message) + LIST_ROOM;
    size_t i = 0;
    for (; i < tallies->count && strlen(error->message) + strlen(tallies->items[i].name) < end; i++)
        error_append(error, "%s%s (%zu)", i ? ", " : "", tallies->items[i].name,
                     tallies->items[i].count);
    if (i < tallies->count)
        error_append(error, " and %zu more", tallies->count - i);
}

static void append_for_shell(const char *word, Error *error) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    bool quoted = !*word || word[strspn(word, plain)];
    error_append(error, quoted ? " '" : " ");
    for (; *word; word++)
        error_append(error, *word == '\'' ? "%c\\''" : "%c", *word);
    if (quoted)
        error_append(error, "'");
}

static const char *fullest(const Tallies *tallies) {
    const Tally *found = tallies->items;
    for (size_t i = 1; i < tallies->count; i++)
        if (tallies->items[i].count > found->count)
            found = &tallies->items[i];
    return found->name;
}

void level_append_inventory(const Scene *scene, Error *error) {
    size_t entries = scene->entries.count;
    size_t *uses = must_allocate_zeros(entries, sizeof *uses);
    for (size_t i = 0; i < scene->sprites.count; i++)
        uses[scene->sprites.items[i].entry]++;
    Tallies layers = {.items = must_allocate_zeros(entries, sizeof(Tally))};
    Tallies classes = {.items = must_allocate_zeros(entries, sizeof(Tally))};
    for (size_t i = 0; i < entries; i++) {
        add(&layers, scene->entries.items[i].layer, uses[i]);
        add(&classes, scene->entries.items[i].class_name, uses[i]);
    }
    append_tallies(&layers, "Layers", error);
    append_tallies(&classes, "Classes", error);
    if (layers.count) {
        error_append(error, ". Try: spritehit scene --between");
        append_for_shell(classes.count ? fullest(&classes) : layers.items[layers.count - 1].name,
                         error);
        append_for_shell(fullest(&layers), error);
        append_for_shell(scene->file, error);
    }
    table_free(&layers.by_name, NULL);
    table_free(&classes.by_name, NULL);
    free(layers.items);
    free(classes.items);
    free(uses);
}

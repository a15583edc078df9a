/* What a level holds, for someone who has yet to write a rule. */
#include "base/names.h"
#include "base/table.h"
#include "level/level.h"

#include <string.h>

enum { LIST_ROOM = 600 }; /* bytes of the message for each list */

typedef struct Tally {
    const char *name;
    LabelKind kind;
    size_t sprites, things; /* with and without cells */
} Tally;

typedef struct Inventory {
    Arena arena;
    LIST(Tally *) tallies; /* in order of first appearance */
    Table by_name;
} Inventory;

static const struct {
    LabelKind kind;
    const char *title;
} LISTS[] = {{LABEL_INSTANCE, "Scenes"},
             {LABEL_LAYER, "Layers"},
             {LABEL_CLASS, "Classes"},
             {LABEL_VALUE, "Values"},
             {LABEL_PROPERTY, "Properties"}};

static void count_label(Inventory *inventory, const Label *label, const SceneEntry *entry,
                        size_t sprites) {
    const char *prefix =
        label->kind == LABEL_VALUE ? "" : ASPECT_PREFIXES[sh_first_bit(entry->aspects)];
    const char *key =
        arena_format(&inventory->arena, "%c%s%s", '0' + label->kind, prefix, label->text);
    void **slot = table_slot(&inventory->by_name, key, strlen(key));
    if (!*slot) {
        *slot =
            arena_copy(&inventory->arena, &(Tally){key + 1, .kind = label->kind}, sizeof(Tally));
        LIST_ADD(&inventory->tallies, *slot);
    }
    Tally *tally = *slot;
    tally->sprites += sprites;
    tally->things += entry->layer ? 0 : sprites;
}

/* Of each kind of label but properties, only the lowest counts. */
static void count_entry(Inventory *inventory, const Scene *scene, uint32_t index) {
    const SceneEntry *entry = &scene->entries.items[index];
    size_t sprites =
        entry->layer ? entry->layer->uses[index - entry->layer->first_entry] : !entry->is_vacancy;
    unsigned counted = 1 << LABEL_GROUP | 1 << LABEL_NAME | 1 << LABEL_ID | 1 << LABEL_TILE;
    for (uint32_t chain = entry->labels; chain; chain = scene_label_at(scene, chain)->parent) {
        const Label *label = scene_label_at(scene, chain);
        if (!(counted >> label->kind & 1) &&
            (label->kind != LABEL_PROPERTY || entry->aspects & ART))
            count_label(inventory, label, entry, sprites);
        counted |= label->kind == LABEL_PROPERTY ? 0 : 1U << label->kind;
    }
}

static void append_list(const Inventory *inventory, LabelKind kind, const char *title,
                        Error *error) {
    size_t end = strlen(error->message) + LIST_ROOM;
    size_t listed = 0;
    size_t left_out = 0;
    for (size_t i = 0; i < inventory->tallies.count; i++) {
        const Tally *tally = inventory->tallies.items[i];
        if (tally->kind != kind)
            continue;
        if (strlen(error->message) + strlen(tally->name) >= end)
            left_out++;
        else if (listed++)
            error_append(error, ", %s (%zu)", tally->name, tally->sprites);
        else
            error_append(error, ". %s: %s (%zu)", title, tally->name, tally->sprites);
    }
    if (listed && left_out)
        error_append(error, " and %zu more", left_out);
}

static void append_for_shell(const char *word, Error *error) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:=";
    bool quoted = !*word || word[strspn(word, plain)];
    error_append(error, quoted ? " '" : " ");
    for (; *word; word++)
        error_append(error, *word == '\'' ? "%c\\''" : "%c", *word);
    if (quoted)
        error_append(error, "'");
}

/* The largest tally with a name like one of these, which come in order of preference. */
static const char *find_like(const Inventory *inventory, const char *const *globs, bool things) {
    const Tally *best = NULL;
    for (; *globs && !best; globs++) {
        for (size_t i = 0; i < inventory->tallies.count; i++) {
            const Tally *tally = inventory->tallies.items[i];
            if ((things ? tally->things && !strchr(tally->name, ':') : tally->sprites) &&
                tally->kind != LABEL_PROPERTY && glob_matches_any_case(*globs, tally->name) &&
                (!best || tally->sprites > best->sprites))
                best = tally;
        }
    }
    return best ? best->name : NULL;
}

/* Only names tell what should stay out of what, so without telling ones there is no hint. */
static void append_hint(const Inventory *inventory, const Scene *scene, Error *error) {
    static const char *const LOOSE[] = {"*coin*",  "*pickup*", "*item*", "*gem*",
                                        "*chest*", "*enem*",   "*mob*",  "*npc*",
                                        "*spawn*", "*player*", NULL};
    static const char *const SOLID[] = {"collision",  "collisions", "shape:tilemap*", "wall*",
                                        "ground*",    "solid*",     "terrain*",       "platform*",
                                        "collision*", NULL};
    const char *a = find_like(inventory, LOOSE, true);
    const char *b = find_like(inventory, SOLID, false);
    if (!a || !b || a == b)
        return;
    error_append(error, ". Try: spritehit scene --between");
    append_for_shell(a, error);
    append_for_shell(b, error);
    append_for_shell(scene->file, error);
}

void level_append_inventory(const Level *level, Error *error) {
    const Scene *scene = level->scenes.items[0];
    for (size_t i = 1; i < level->scenes.count; i++)
        if (level->scenes.items[i]->entries.count > scene->entries.count)
            scene = level->scenes.items[i];
    if (scene->name)
        error_append(error, ". Its fullest level is %s", scene->name);
    Inventory inventory = {0};
    for (uint32_t i = 0; i < scene->entries.count; i++)
        count_entry(&inventory, scene, i);
    for (size_t i = 0; i < COUNT_OF(LISTS); i++)
        append_list(&inventory, LISTS[i].kind, LISTS[i].title, error);
    append_hint(&inventory, scene, error);
    table_free(&inventory.by_name, NULL);
    free(inventory.tallies.items);
    arena_free(&inventory.arena);
}

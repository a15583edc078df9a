#include "select/label_index.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Sorting costs as much as this many passes over all the labels. */
enum { SEARCHES_WORTH_SORTING = 24 };

typedef struct LabelLinks {
    uint32_t first_child, next_sibling, first_entry, visit;
} LabelLinks;

/* Read from one end, so that all that share that end of a glob lie together. */
typedef struct SortedLabel {
    const char *start;
    size_t length;
    int step;
    uint32_t label;
} SortedLabel;

static SortedLabel read_from(const char *text, size_t length, bool backwards, uint32_t label) {
    return (SortedLabel){backwards && length ? text + length - 1 : text, length, backwards ? -1 : 1,
                         label};
}

/* 0 if one starts with the other, in any letter case. */
static int compare_starts(const SortedLabel *a, const SortedLabel *b) {
    int order = 0;
    for (size_t i = 0; !order && i < a->length && i < b->length; i++)
        order = tolower((unsigned char)a->start[(ptrdiff_t)i * a->step]) -
                tolower((unsigned char)b->start[(ptrdiff_t)i * b->step]);
    return order;
}

static int by_text(const void *a, const void *b) {
    int order = compare_starts(a, b);
    return order ? order
                 : ORDER(((const SortedLabel *)a)->length, ((const SortedLabel *)b)->length);
}

static const SortedLabel *sorted_labels(LabelIndex *index, bool backwards) {
    size_t count = index->scene->labels.count;
    if (!index->sorted[backwards]) {
        index->sorted[backwards] = must_allocate_zeros(count, sizeof(SortedLabel));
        for (uint32_t i = 0; i < count; i++) {
            const char *text = index->scene->labels.items[i].text;
            index->sorted[backwards][i] = read_from(text, strlen(text), backwards, i + 1);
        }
        qsort(index->sorted[backwards], count, sizeof(SortedLabel), by_text);
    }
    return index->sorted[backwards];
}

/* An item is a number, or a range such as 3-9. Where ids are X:Y, it is two of those. */
static bool item_has_id(const char *item, const char *id) {
    char *item_end;
    char *id_end;
    long first = strtol(item, &item_end, 10);
    long last = *item_end == '-' ? strtol(item_end + 1, &item_end, 10) : first;
    long number = strtol(id, &id_end, 10);
    if (number < first || number > last)
        return false;
    if (*item_end == ':' && *id_end == ':')
        return item_has_id(item_end + 1, id_end + 1);
    return *item_end != ':' && !*id_end;
}

enum { LONGEST_TILESET = 256 };

static const char *start_of(char copy[LONGEST_TILESET], const char *text, const char *end) {
    size_t length = (size_t)sh_min(end - text, LONGEST_TILESET - 1);
    copy[length] = '\0';
    return memcpy(copy, text, length);
}

static bool lists_tile(const char *glob, const char *tile) {
    const char *items = strrchr(glob, '/');
    const char *id = strrchr(tile, '/');
    char tileset_glob[LONGEST_TILESET];
    char tileset[LONGEST_TILESET];
    if (!glob_matches_any_case(start_of(tileset_glob, glob, items), start_of(tileset, tile, id)))
        return false;
    for (; items; items = strchr(items + 1, ','))
        if (item_has_id(items + 1, id + 1))
            return true;
    return false;
}

static void offer(const LabelIndex *index, const Pattern *pattern, uint32_t chain,
                  Indices *labels) {
    const Label *label = scene_label_at(index->scene, chain);
    if (!(pattern->kinds >> label->kind & 1))
        return;
    if ((pattern->lists_ids ? lists_tile : glob_matches_any_case)(pattern->glob, label->text))
        LIST_ADD(labels, chain);
}

void label_index_search(LabelIndex *index, const Pattern *pattern, Indices *labels) {
    size_t count = index->scene->labels.count;
    if (++index->searches < SEARCHES_WORTH_SORTING || pattern->lists_ids) {
        for (uint32_t chain = 1; chain <= count; chain++)
            offer(index, pattern, chain, labels);
        return;
    }
    const char *glob = pattern->glob;
    size_t length = strlen(glob);
    size_t head = strcspn(glob, "*?\\");
    size_t tail = 0;
    while (tail < length && !strchr("*?\\", glob[length - 1 - tail]))
        tail++;
    SortedLabel fixed = tail > head ? read_from(glob + length - tail, tail, true, 0)
                                    : read_from(glob, head, false, 0);
    const SortedLabel *sorted = sorted_labels(index, tail > head);
    size_t low = 0;
    BISECT(low, count, middle, by_text(&sorted[middle], &fixed) < 0);
    for (; low < count && !compare_starts(&sorted[low], &fixed) &&
           (head < length || sorted[low].length == length);
         low++)
        offer(index, pattern, sorted[low].label, labels);
}

static void link_labels(LabelIndex *index) {
    const Scene *scene = index->scene;
    LabelLinks *links = index->links = must_allocate_zeros(scene->labels.count + 1, sizeof *links);
    index->next_entry = must_allocate_zeros(scene->entries.count + 1, sizeof *index->next_entry);
    for (uint32_t chain = 1; chain <= scene->labels.count; chain++) {
        LabelLinks *parent = &links[scene_label_at(scene, chain)->parent];
        links[chain].next_sibling = parent->first_child;
        parent->first_child = chain;
    }
    for (uint32_t entry = 1; entry <= scene->entries.count; entry++) {
        LabelLinks *label = &links[scene->entries.items[entry - 1].labels];
        index->next_entry[entry] = label->first_entry;
        label->first_entry = entry;
    }
}

static bool has_a_key(const Label *label) {
    return label->kind == LABEL_PROPERTY || label->kind == LABEL_ALIAS;
}

static bool hides(const Label *lower, const Label *upper) {
    return lower->kind == LABEL_PROPERTY && has_a_key(upper) &&
           !strncasecmp(lower->text, upper->text, strcspn(upper->text, "=") + 1);
}

static void add_entries(LabelIndex *index, uint32_t top, Indices *waiting, Indices *entries) {
    const Label *matched = scene_label_at(index->scene, top);
    for (LIST_ADD(waiting, top); waiting->count;) {
        LabelLinks *links = &index->links[waiting->items[--waiting->count]];
        /* A property's search stops where another hides it, so it marks no label as done. */
        if (links->visit == index->visit)
            continue;
        if (!has_a_key(matched))
            links->visit = index->visit;
        for (uint32_t entry = links->first_entry; entry; entry = index->next_entry[entry])
            LIST_ADD(entries, entry - 1);
        for (uint32_t child = links->first_child; child; child = index->links[child].next_sibling)
            if (!hides(scene_label_at(index->scene, child), matched))
                LIST_ADD(waiting, child);
    }
}

void label_index_entries(LabelIndex *index, const Indices *labels, Indices *entries) {
    if (!index->links)
        link_labels(index);
    index->visit++;
    Indices waiting = {0};
    for (size_t i = 0; i < labels->count; i++)
        add_entries(index, labels->items[i], &waiting, entries);
    free(waiting.items);
    indices_sort(entries);
}

void label_index_free(LabelIndex *index) {
    free(index->links);
    free(index->next_entry);
    free(index->sorted[0]);
    free(index->sorted[1]);
}

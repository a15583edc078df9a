/* Which labels of a scene a glob matches, and which entries have them. */
#pragma once

#include "base/table.h"
#include "model/scene.h"

/* To start an index, zero it and set the scene. It is built as it is searched. */
typedef struct LabelIndex {
    const Scene *scene;
    struct LabelLinks *links;      /* for each label, counted from 1 */
    uint32_t *next_entry;          /* for each entry, counted from 1 */
    struct SortedLabel *sorted[2]; /* by their starts, and by their ends */
    size_t searches;
    uint32_t visit;
    Table matches;  /* what selectors' terms have found, since rules often share one */
    size_t matched; /* the items that those hold */
} LabelIndex;

/* It matches in any letter case. */
typedef struct Pattern {
    const char *glob;
    unsigned kinds; /* a bit for each LabelKind that it may match */
    bool lists_ids; /* after its last slash come ids and ranges of them, parted by commas */
} Pattern;

/* Adds the matching labels. */
void label_index_search(LabelIndex *index, const Pattern *pattern, Indices *labels);
/* Adds the entries that have one of the labels, and sorts them. */
void label_index_entries(LabelIndex *index, const Indices *labels, Indices *entries);
void label_index_free(LabelIndex *index);

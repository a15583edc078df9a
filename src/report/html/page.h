/* What the parts of the HTML report share. page.js and page.css work on the markup that they write.
 */
#pragma once

#include "base/table.h"
#include "record/summary.h"
#include "report/printer.h"

/* Pictures get smaller as the page grows, which keeps it within a size that mail and browsers take.
 */
typedef struct Budget {
    size_t bytes, pictures; /* that are left */
} Budget;

/* A picture may take a share of what is left. It is 0 once nothing is. */
size_t budget_allowance(const Budget *budget, size_t share);
/* Writes the size and the source of an <img>, and ends it. The canvas is shrunk until it fits. */
void put_picture(Writer *out, Canvas *canvas, Budget *budget, size_t allowed, bool black_is_clear);
void put_element(Writer *out, const char *opening, const char *text, const char *closing);

/* The picture of one level, and what each rule sees in it. To start, call map_init. */
typedef struct LevelMap {
    Writer *out;
    Budget art_budget, overlay_budget;
    Panel art;      /* its canvas is empty until a finding needs it */
    size_t allowed; /* bytes for that */
    Panel overlay;  /* of the rule whose findings are arriving */
    const struct Rule *rule;
    Writer *overlays; /* the finished ones, which wait for the art */
} LevelMap;

void map_init(LevelMap *map, Writer *out);
/* Writes the attribute that places the finding on the map, if it has a place. */
void map_add(LevelMap *map, const Record *record);
/* Writes the figure, and is then ready for the next level. */
void map_finish(LevelMap *map);

/* What the head of the page tells, which is known only at the end. */
typedef struct Head {
    uint64_t outcomes[OUTCOME_TOTALS], accepted, failing_levels;
    Table failures_by_rule;
    bool has_levels, is_cut_short, compared_nothing;
    Bytes about; /* as HTML */
    Arena arena;
} Head;

void head_count(Head *head, const Record *record);
void head_describe_run(Head *head, const Totals *totals);
void put_head(Writer *out, const Head *head);
void head_free(Head *head);

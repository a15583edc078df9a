/* What the regions of a walk are to a game: floor, or only the space round a level. */
#include "rule/walk/places.h"
#include "stage/derive.h"
#include "stage/roles.h"

#include <inttypes.h>

bool region_touches_the_edge(Stage *stage, const Walk *walk, const ShRegion *region) {
    ShExtent level = stage_select_role(stage, ROLE_LEVEL)->extent;
    ShExtent own = sh_extent_of(sh_swept_rect(region->box, walk->body_box));
    return own.x0 <= level.x0 || own.y0 <= level.y0 || own.x1 >= level.x1 || own.y1 >= level.y1;
}

typedef struct Probe {
    Stage *stage;
    const TileLayer *layer;
    SpritehitVector point;
    bool is_on_a_tile;
} Probe;

/* Some games fill their layer of walls with a tile that shows nothing. Art that cannot be read
 * shows something. */
static void probe_cell(void *context, uint32_t index) {
    Probe *probe = context;
    const Cell *cell = &probe->layer->cells.items[index];
    uint32_t entry = cell->entry;
    ShExtent box = sh_extent_add(lattice_cell_box(&probe->layer->lattice),
                                 sh_extent_at(cell_position(probe->layer, cell)));
    if (probe->is_on_a_tile || probe->stage->scene->entries.items[entry].aspects != ART ||
        !sh_extents_meet(box, sh_extent_at(probe->point)))
        return;
    stage_prepare(probe->stage, &(Indices){&entry, 1, 0}, NULL);
    probe->is_on_a_tile =
        !(probe->stage->entries[entry].ready && probe->stage->entries[entry].empty);
}

static bool is_on_a_tile(Stage *stage, SpritehitVector point) {
    Probe probe = {stage, .point = point};
    for (size_t i = 0; !probe.is_on_a_tile && i < stage->scene->layers.count; i++) {
        probe.layer = stage->scene->layers.items[i];
        tile_layer_visit_near(
            probe.layer,
            sh_extent_subtract(sh_extent_at(point), lattice_cell_box(&probe.layer->lattice)),
            probe_cell, &probe);
    }
    return probe.is_on_a_tile;
}

/* The middle of the body, in the middle of each rectangle that a region is made of, is a fair
 * sample of it. */
const bool *regions_with_tiles(Stage *stage, const Walk *walk, const SpritehitRegions *regions) {
    const ShArea *area = &regions->area;
    bool *has_tiles = ARENA_NEW(&stage->arena, bool, regions->count);
    SpritehitVector to_middle = sh_extent_centre(sh_extent_of(walk->body_box));
    for (const ShStripe *stripe = area->stripes; stripe < area->stripes + area->stripe_count;
         stripe++) {
        for (uint32_t span = stripe->first; span < stripe->end; span++) {
            SpritehitRect places = sh_span_rect(stripe, area->spans[span]);
            int64_t x = places.x + (places.w - 1) / 2;
            int64_t y = places.y + (places.h - 1) / 2;
            bool *known = &has_tiles[regions->of_span[span]];
            *known =
                *known ||
                is_on_a_tile(stage, sh_plus(to_middle, (SpritehitVector){(double)x, (double)y}));
        }
    }
    return has_tiles;
}

const char *mistake_of_cutting_off(Stage *stage, const ShRegion *region) {
    SpritehitRect box = region->box;
    return arena_format(&stage->arena, "region %" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64, box.x,
                        box.y, box.w, box.h);
}

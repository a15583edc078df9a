/* The map of a level holds no mark, since the page's script draws those that its filters let
 * through. */
#include "base/escape.h"
#include "report/gallery.h"
#include "report/html/page.h"

enum { ART_BUDGET = 6 << 20, OVERLAY_BUDGET = 3 << 19, PLANNED_MAPS = 300 };

void map_init(LevelMap *map, Writer *out) {
    *map = (LevelMap){
        out, {ART_BUDGET, PLANNED_MAPS}, .overlay_budget = {OVERLAY_BUDGET, PLANNED_MAPS}};
}

static size_t share_for(const Overview *scene) {
    return (size_t)sh_max(3, sh_min((int64_t)scene->level_count * 2 / 3, 100));
}

/* A map is drawn about as large as its bytes allow, but at no more than twice its own size. */
static void draw_art(LevelMap *map, const Overview *scene) {
    enum { PIXELS_PER_BYTE = 8, SMALLEST = 600, LARGEST = 2800 };
    map->allowed = budget_allowance(&map->art_budget, share_for(scene));
    if (!map->allowed || !(map->overlays = spool_new()))
        return;
    SpritehitRect area = scene->area(scene->context);
    double scale = sqrt((double)(map->allowed * PIXELS_PER_BYTE) /
                        sh_most(1, (double)area.w * (double)area.h));
    double longest = (double)sh_max(area.w, area.h) * sh_least(scale, 2) * 1.1;
    int side = (int)sh_most(SMALLEST, sh_least(longest, LARGEST));
    map->art = depict_scene(scene, side, side);
}

static void finish_overlay(LevelMap *map) {
    if (!map->rule)
        return;
    put_text(map->overlays, map->overlay.is_shaded ? " data-walk" : "");
    put_picture(map->overlays, &map->overlay.canvas, &map->overlay_budget,
                budget_allowance(&map->overlay_budget, map->art_budget.pictures ? 30 : 100), true);
    panel_free(&map->overlay);
    map->rule = NULL;
}

/* The findings of one rule follow each other, so one overlay is open at a time. */
static void add_to_overlay(LevelMap *map, const Record *record) {
    enum { MOST_PIXELS = 1 << 21 };
    const Overview *scene = record->backdrop.scene;
    if (record->backdrop.rule != map->rule) {
        finish_overlay(map);
        if (!record->backdrop.rule || !budget_allowance(&map->overlay_budget, 1))
            return;
        map->rule = record->backdrop.rule;
        map->overlay = panel_new_overlay(&map->art, MOST_PIXELS);
        put_element(map->overlays, "<img class=\"overlay\" alt=\"\" hidden data-rule=\"",
                    record->rule ? record->rule : "", "\"");
        Legend legend =
            scene->draw_sides(scene->context, &map->overlay, record->backdrop.rule, true);
        if (legend.a)
            put_element(map->overlays, " data-a=\"", legend.a, "\"");
        if (legend.b)
            put_element(map->overlays, " data-b=\"", legend.b, "\"");
    }
    if (map->rule && record->kind->picture.sketch)
        record->kind->picture.sketch(&map->overlay, record);
}

void map_add(LevelMap *map, const Record *record) {
    bool is_elsewhere = record_lies_in_target(record);
    const Overview *scene = is_elsewhere ? record->backdrop.home : record->backdrop.scene;
    if (!scene || !record->kind->picture.locate)
        return;
    if (!map->art.canvas.rgb)
        draw_art(map, scene);
    if (!map->art.canvas.rgb)
        return;
    SpritehitRect area =
        is_elsewhere ? record->backdrop.door : record->kind->picture.locate(record);
    SpritehitRect world = map->art.world;
    if (area.w)
        put_format(map->out, " data-box=\"%.5f %.5f %.5f %.5f\"",
                   (double)(area.x - world.x) / (double)world.w,
                   (double)(area.y - world.y) / (double)world.h, (double)area.w / (double)world.w,
                   (double)area.h / (double)world.h);
    if (!is_elsewhere)
        add_to_overlay(map, record);
}

void map_finish(LevelMap *map) {
    if (!map->art.canvas.rgb)
        return;
    finish_overlay(map);
    put_format(
        map->out,
        "<figure data-width=\"%.0f\"><div class=\"view\"><div class=\"world\"><img alt=\"The whole level\"",
        (double)map->art.world.w);
    put_picture(map->out, &map->art.canvas, &map->art_budget, map->allowed, false);
    spool_finish(map->overlays, map->out);
    put_text(map->out, "</div></div></figure>");
    panel_free(&map->art);
    map->art = (Panel){0};
}

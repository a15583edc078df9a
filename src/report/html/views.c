/* The pictures of a finding. What findings share, such as the map of their level, is drawn once. */
#include "base/path.h"
#include "record/fault.h"
#include "report/html/page.h"
#include "select/selector.h"

#include <inttypes.h>

/* A level as one finding sees it. */
typedef struct Setting {
    Views *views;
    const Overview *scene;
    const char *title;
} Setting;

/* A drawing that many findings show. Its number is 0 if it is empty. */
typedef struct Shared {
    uint32_t number;
    SpritehitRect world;
} Shared;

/* Finds what was drawn for this level under this key. `is_new` tells the caller to draw it now. */
static Shared *shared_drawing(Setting setting, Bytes *key, bool *is_new) {
    say(key, setting.title);
    void **slot = table_slot(&setting.views->shared, key->items, key->count);
    *is_new = !*slot;
    if (*is_new)
        *slot = ARENA_NEW(&setting.views->arena, Shared, 1);
    return *slot;
}

static const Shared *map_of(Setting setting) {
    const Overview *scene = setting.scene;
    bool is_new;
    Bytes *key = say_anew(&setting.views->key);
    say_format(key, "map %g ", scene->time);
    Shared *map = shared_drawing(setting, key, &is_new);
    if (is_new) {
        map->world = scene->area(scene->context);
        Drawing drawing = drawing_new(&setting.views->album, map->world);
        scene->draw(scene->context, &drawing.painter, scene->time);
        map->number = drawing_finish(&drawing, (Heading){.title = setting.title});
    }
    return map;
}

static uint32_t finish_overlay(Drawing *drawing, const char *legend, Colour colour) {
    return drawing->strokes.count ? drawing_finish(drawing, (Heading){legend, .colour = colour})
                                  : 0;
}

/* Many rules have the same walls. Their `a` can differ though its selectors are the same. */
static uint32_t side_of(Setting setting, const Rule *rule, int side) {
    bool is_new;
    Names selectors = side ? rule->b : rule->a;
    Bytes *key = say_anew(&setting.views->key);
    say_format(key, "side %p ", side ? NULL : (const void *)rule);
    append_names(key, selectors);
    Shared *shared = shared_drawing(setting, key, &is_new);
    if (is_new) {
        Drawing drawing = drawing_new(&setting.views->album, map_of(setting)->world);
        setting.scene->draw_side(setting.scene->context, &drawing.painter, rule, side, side);
        const char *legend = side_in_words(selectors, &setting.views->arena);
        shared->number =
            finish_overlay(&drawing, legend ? legend : "all sprites", side ? B_COLOUR : A_COLOUR);
    }
    return shared->number;
}

static uint32_t shade_of(Setting setting, const Sketch *sketch) {
    bool is_new;
    Bytes *key = say_anew(&setting.views->key);
    say_format(key, "shade %" PRIu64 " %p ", setting.scene->serial, (const void *)sketch);
    Shared *shared = shared_drawing(setting, key, &is_new);
    if (is_new) {
        Drawing drawing = drawing_new(&setting.views->album, map_of(setting)->world);
        sketch->shade(sketch->context, &drawing.painter);
        shared->number = finish_overlay(&drawing, "where the player can get to", REACHED_COLOUR);
    }
    return shared->number;
}

static void add_if_any(Indices *numbers, uint32_t number) {
    if (number)
        LIST_ADD(numbers, number);
}

/* The map shows one moment, so a finding of another has the part of the level round it
 * drawn anew. */
static void add_what_lies_under(Indices *under, Setting setting, const Record *record,
                                Focus focus) {
    const Backdrop *backdrop = &record->backdrop;
    Album *album = &setting.views->album;
    if (focus.time != setting.scene->time) {
        Drawing moment = drawing_new(album, focus.window);
        setting.scene->draw(setting.scene->context, &moment.painter, focus.time);
        LIST_ADD(under, drawing_finish(&moment, (Heading){.covers_its_world = true}));
    }
    for (int side = 1; side >= 0 && backdrop->rule; side--)
        add_if_any(under, side_of(setting, backdrop->rule, side));
    if (!backdrop->sketch)
        return;
    add_if_any(under, shade_of(setting, backdrop->sketch));
    Drawing way = drawing_new(album, map_of(setting)->world);
    fault_draw_way(&way.painter, record);
    add_if_any(under, finish_overlay(&way, "the player's way", MARK_COLOUR));
}

static void say_view(Bytes *html, uint32_t drawing, uint32_t map, SpritehitRect place,
                     const char *words) {
    say_format(html,
               "<a data-view=\"%u %u %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 "\">%s</a>",
               drawing, map, place.x, place.y, place.w, place.h, words);
}

static Setting setting_of(Views *views, const Overview *scene, const char *file,
                          const char *level) {
    Bytes *title = say_anew(&views->title);
    say_between(title, "", file ? path_to_show(file) : NULL, "");
    say_between(title, ", level ", level, "");
    return (Setting){views, scene, title->items};
}

static void say_view_of_the_door(Views *views, Bytes *html, const Record *record) {
    SpritehitRect door = record->backdrop.door;
    uint32_t map =
        map_of(setting_of(views, record->backdrop.home, record->file, record->level))->number;
    Drawing drawing = drawing_new(&views->album, with_surroundings(door));
    drawing.painter.outline(&drawing.painter, door, A_COLOUR, false);
    say_view(html, drawing_finish(&drawing, (Heading){0}), map, door, "Show the door");
}

void say_views(Views *views, Bytes *html, const Record *record) {
    const Depiction *picture = &record->kind->picture;
    if (!picture->draw && !record->backdrop.scene)
        return;
    if (album_is_full(&views->album)) {
        views->left_out++;
        return;
    }
    bool is_a_landing = record_lies_in_target(record);
    Setting setting = is_a_landing
                          ? setting_of(views, record->backdrop.scene, record->to, record->to_level)
                          : setting_of(views, record->backdrop.scene, record->file, record->level);
    /* A finding about a whole level has no picture of its own, and no mark. */
    Focus focus = picture->draw ? picture->focus(record)
                                : (Focus){map_of(setting)->world, .time = setting.scene->time};
    Indices under = {0};
    uint32_t map = setting.scene ? map_of(setting)->number : 0;
    if (setting.scene)
        add_what_lies_under(&under, setting, record, focus);
    Drawing drawing = drawing_new(&views->album, focus.window);
    if (picture->draw)
        picture->draw(&drawing.painter, record);
    say_view(
        html,
        drawing_finish(
            &drawing,
            (Heading){
                picture->draw_version && record->b
                    ? "The old version, the new one, and what was gained in yellow and lost in blue"
                    : NULL,
                .under = &under}),
        map, focus.place,
        is_a_landing ? "Show where it lands"
        : map        ? "Show on the map"
                     : "Enlarge");
    free(under.items);
    for (int is_new = 0; picture->draw_version && record->b && is_new < 2; is_new++) {
        drawing = drawing_new(&views->album, focus.window);
        drawing.painter.world = picture->draw_version(&drawing.painter, record, is_new);
        say_view(html,
                 drawing_finish(&drawing,
                                (Heading){.title = is_new ? "The new version" : "The old version"}),
                 0, focus.place, is_new ? "New" : "Old");
    }
    if (is_a_landing && record->backdrop.home)
        say_view_of_the_door(views, html, record);
}

void views_close(Views *views) {
    album_close(&views->album);
    table_free(&views->shared, NULL);
    free(views->key.items);
    free(views->title.items);
    arena_free(&views->arena);
}

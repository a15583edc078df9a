#include "report/gallery.h"

#include "base/escape.h"
#include "picture/blocks.h"
#include "record/sprite.h"

enum { WALL_COLOUR = 0x1f2227, CAPTION_COLOUR = 0xe6e6e6 };

GalleryPlan plan_for_file(void) {
    return (GalleryPlan){.alone = {800, 800, 1},
                         .several = {300, 300, 40},
                         .first_scene = {1600, 1200, 1},
                         .other_scenes = {780, 600, 48},
                         .width = 1600,
                         .gutter = 8,
                         .least_side = 48,
                         .captions = true};
}

GalleryPlan plan_for_terminal(int columns, int rows) {
    const int text_rows = 8;
    int w = (int)sh_min(columns, 400);
    int h = 2 * (int)sh_min(sh_max(rows - text_rows, (rows + 1) / 2), 200);
    int across = (int)sh_max(w / 38, 1);
    PanelSize small = {(w + 1) / across - 1, (int)sh_min(h, 38), (size_t)(2 * across)};
    return (GalleryPlan){
        .alone = {w, h, 1}, .several = small, {w, h, 1}, {w, h, 4}, w, 1, 7, false};
}

static bool has_room(Gallery *gallery, PanelSize size) {
    bool room = gallery->exhibits.count < size.most;
    gallery->left_out += !room;
    return room;
}

static Panel depict_scene(const Overview *scene, int w, int h) {
    Panel panel = panel_new(scene->area(scene->context), w, h);
    scene->draw(scene->context, &panel.painter, scene->time);
    return panel;
}

static void add_scene(Gallery *gallery, const Record *record, bool has_findings) {
    const Overview *scene = record->backdrop.scene;
    gallery->scene = scene->serial;
    gallery->scene_shown = gallery->shows_sides = gallery->shows_a_walk = false;
    if (has_findings && !gallery->has_findings) {
        gallery_free(gallery);
        gallery->left_out = 0;
        gallery->has_findings = true;
    }
    if (has_findings != gallery->has_findings || !has_room(gallery, gallery->plan.other_scenes))
        return;
    PanelSize size = !record->file             ? gallery->plan.alone
                     : scene->level_count <= 1 ? gallery->plan.first_scene
                                               : gallery->plan.other_scenes;
    Bytes caption = {0};
    bool is_of_the_target = record_lies_in_target(record);
    say_between(say_anew(&caption), "", is_of_the_target ? record->to : record->file, "");
    say_between(&caption, " ", is_of_the_target ? record->to_level : record->level, "");
    if (scene->time > 0)
        say_format(&caption, " at step %.2f", scene->time);
    LIST_ADD(&gallery->exhibits, (Exhibit){depict_scene(scene, size.w, size.h), caption.items});
    gallery->scene_shown = true;
}

/* All of a sprite's frames are shown, and as on their sheet if that is not too wide. */
static void plan_for_frames(Gallery *gallery, const Record *first) {
    enum { MOST_FRAMES = 4096 };
    const GalleryPlan *plan = &gallery->plan;
    int64_t count = sh_min(first->frames.count, MOST_FRAMES);
    int64_t across =
        first->frames.columns ? first->frames.columns : (int64_t)ceil(sqrt((double)count));
    int side = (int)sh_max((plan->width + plan->gutter) / sh_max(across, 1) - plan->gutter,
                           plan->least_side);
    side =
        (int)sh_min(side, sh_max(plan->least_side, 4096 / (int64_t)ceil(sqrt((double)count + 1))));
    gallery->several =
        (PanelSize){(int)sh_min(side, plan->several.w), (int)sh_min(side, plan->several.h),
                    (size_t)sh_max(count, (int64_t)plan->several.most)};
    int64_t widest = plan->captions ? 8 * plan->width : plan->width + plan->gutter;
    gallery->columns = first->frames.columns * (int64_t)(side + plan->gutter) <= widest
                           ? (int)first->frames.columns
                           : 0;
}

/* The walls of the first rule that fails are drawn. Those of later ones would hide its marks. */
static void mark_scene(Gallery *gallery, const Record *record) {
    const Overview *scene = record->backdrop.scene;
    Panel *panel = &gallery->exhibits.items[gallery->exhibits.count - 1].panel;
    const Sketch *sketch = record->backdrop.sketch;
    for (int side = 1; side >= 0 && record->backdrop.rule && !gallery->shows_sides; side--)
        scene->draw_side(scene->context, &panel->painter, record->backdrop.rule, side, false);
    if (sketch && !gallery->shows_a_walk)
        sketch->shade(sketch->context, &panel->painter);
    gallery->shows_sides = true;
    gallery->shows_a_walk |= sketch != NULL;
    record->kind->picture.mark(panel, scene->time, record);
}

void gallery_add(Gallery *gallery, const Record *record) {
    const RecordKind *kind = record->kind;
    if (record->backdrop.scene && record->backdrop.scene->serial != gallery->scene)
        add_scene(gallery, record, kind->picture.mark);
    if (record->backdrop.scene && kind->picture.mark && gallery->scene_shown)
        mark_scene(gallery, record);
    if (record->backdrop.scene || !kind->picture.draw)
        return;
    if (!gallery->exhibits.count)
        plan_for_frames(gallery, record);
    else if (record->frames.columns != (uint32_t)gallery->columns)
        gallery->columns = 0;
    PanelSize size = record->alone ? gallery->plan.alone : gallery->several;
    if (!has_room(gallery, size))
        return;
    Bytes caption = {0};
    kind->picture.say_caption(&caption, record);
    Panel panel = panel_new(kind->picture.focus(record).window, size.w, size.h);
    kind->picture.draw(&panel.painter, record);
    LIST_ADD(&gallery->exhibits, (Exhibit){panel, caption.items});
}

typedef struct Layout {
    int cell_w, cell_h, caption_h, across;
} Layout;

static Layout layout_of(const Gallery *gallery) {
    const GalleryPlan *plan = &gallery->plan;
    int count = (int)gallery->exhibits.count;
    Layout layout = {count > 1 ? (int)sh_max(gallery->several.w * 2 / 3, plan->least_side) : 1, 1,
                     plan->captions && count > 1 ? CAPTION_HEIGHT : 0, gallery->columns};
    for (int i = 0; i < count; i++) {
        const Canvas *canvas = &gallery->exhibits.items[i].panel.canvas;
        layout.cell_w = (int)sh_max(layout.cell_w, canvas->w);
        layout.cell_h = (int)sh_max(layout.cell_h, canvas->h + layout.caption_h);
    }
    if (!layout.across)
        layout.across = (int)sh_max(
            1, sh_min(count, (plan->width + plan->gutter) / (layout.cell_w + plan->gutter)));
    return layout;
}

static Canvas compose(const Exhibit *exhibits, int count, Layout layout, int gutter) {
    int down = (int)sh_max(1, (count + layout.across - 1) / layout.across);
    Canvas canvas = canvas_new(layout.across * (layout.cell_w + gutter) - gutter,
                               down * (layout.cell_h + gutter) - gutter, WALL_COLOUR);
    for (int i = 0; i < count; i++) {
        int x = i % layout.across * (layout.cell_w + gutter);
        int y = i / layout.across * (layout.cell_h + gutter);
        canvas_paste(&canvas, &exhibits[i].panel.canvas, x, y + layout.caption_h);
        if (layout.caption_h)
            canvas_caption(&canvas, (SpritehitRect){x + 2, y - 1, layout.cell_w, layout.caption_h},
                           exhibits[i].caption, CAPTION_COLOUR);
    }
    return canvas;
}

Canvas gallery_compose(const Gallery *gallery) {
    return compose(gallery->exhibits.items, (int)gallery->exhibits.count, layout_of(gallery),
                   gallery->plan.gutter);
}

/* Of one that is too wide, the end is kept. */
static void put_caption(Writer *out, const char *caption, int width) {
    while (escaped_width(caption) >= (size_t)width || (*caption & 0xc0) == 0x80)
        caption++;
    put_escaped(out, caption, ESCAPE_TERMINAL);
    put_format(out, "%*s", width - (int)escaped_width(caption), "");
}

void gallery_show(const Gallery *gallery, Writer *out, bool colour) {
    Layout layout = layout_of(gallery);
    int total = (int)gallery->exhibits.count;
    for (int first = 0; first < total; first += layout.across) {
        const Exhibit *row = gallery->exhibits.items + first;
        int count = (int)sh_min(layout.across, total - first);
        for (int i = 0; total > 1 && i < count; i++)
            put_caption(out, row[i].caption,
                        layout.cell_w + (i + 1 < count ? gallery->plan.gutter : 0));
        put_text(out, total > 1 ? "\n" : "");
        Canvas canvas = compose(row, count, layout, gallery->plan.gutter);
        put_blocks(out, &canvas, colour);
        canvas_free(&canvas);
    }
}

void gallery_free(Gallery *gallery) {
    for (size_t i = 0; i < gallery->exhibits.count; i++) {
        panel_free(&gallery->exhibits.items[i].panel);
        free(gallery->exhibits.items[i].caption);
    }
    free(gallery->exhibits.items);
    gallery->exhibits.items = NULL;
    gallery->exhibits.count = gallery->exhibits.capacity = 0;
}

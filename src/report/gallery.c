#include "report/gallery.h"

#include "record/sprite.h"

enum { WALL_COLOUR = 0x1f2227, CAPTION_COLOUR = 0xe6e6e6 };

GalleryPlan plan_for_file(void) {
    return (GalleryPlan){.alone = {800, 800, 1},
                         .several = {300, 300, 40},
                         .first_scene = {1600, 1200, 1},
                         .other_scenes = {780, 600, 48},
                         .width = 1600,
                         .gutter = 8,
                         .captions = true};
}

GalleryPlan plan_for_terminal(int columns, int rows) {
    const int text_rows = 8;
    int w = (int)sh_min(columns, 400);
    int h = 2 * (int)sh_min(sh_max(rows - text_rows, (rows + 1) / 2), 200);
    int across = (int)sh_max(w / 38, 1);
    PanelSize small = {(w + 1) / across - 1, (int)sh_min(h, 38), (size_t)(2 * across)};
    return (GalleryPlan){.alone = {w, h, 1}, .several = small, {w, h, 1}, {w, h, 4}, w, 1, false};
}

static bool has_room(Gallery *gallery, PanelSize size) {
    bool room = gallery->exhibits.count < size.most;
    gallery->left_out += !room;
    return room;
}

Panel depict_scene(const Overview *scene, int w, int h) {
    Panel panel = panel_new(scene->area(scene->context), w, h);
    scene->draw(scene->context, &panel, scene->time);
    return panel;
}

static void add_scene(Gallery *gallery, const Record *record, bool has_findings) {
    const Overview *scene = record->scene;
    gallery->scene = scene->serial;
    gallery->scene_shown = false;
    if (has_findings && !gallery->has_findings) {
        gallery_free(gallery);
        gallery->left_out = 0;
        gallery->has_findings = true;
    }
    if (has_findings != gallery->has_findings || !has_room(gallery, gallery->plan.other_scenes))
        return;
    PanelSize size = !record->file    ? gallery->plan.alone
                     : scene->is_only ? gallery->plan.first_scene
                                      : gallery->plan.other_scenes;
    Bytes caption = {0};
    say_between(say_anew(&caption), "", record->file, "");
    say_between(&caption, " ", record->level, "");
    if (scene->time > 0)
        say_format(&caption, " at step %.2f", scene->time);
    LIST_ADD(&gallery->exhibits, (Exhibit){depict_scene(scene, size.w, size.h), caption.items});
    gallery->scene_shown = true;
}

void gallery_add(Gallery *gallery, const Record *record) {
    const RecordKind *kind = record->kind;
    if (record->scene && record->scene->serial != gallery->scene)
        add_scene(gallery, record, kind->mark);
    if (record->scene && kind->mark && gallery->scene_shown)
        kind->mark(&gallery->exhibits.items[gallery->exhibits.count - 1].panel, record->scene->time,
                   record);
    if (record->scene || !kind->depict)
        return;
    PanelSize size = record->alone ? gallery->plan.alone : gallery->plan.several;
    if (!has_room(gallery, size))
        return;
    Bytes caption = {0};
    kind->say_caption(&caption, record);
    Panel panel = kind->depict(record, size.w, size.h);
    LIST_ADD(&gallery->exhibits, (Exhibit){panel, caption.items});
}

Canvas gallery_compose(const Gallery *gallery) {
    const GalleryPlan *plan = &gallery->plan;
    int count = (int)gallery->exhibits.count;
    int caption_h = plan->captions && count > 1 ? CAPTION_HEIGHT : 0;
    int cell_w = caption_h ? plan->several.w * 2 / 3 : 1;
    int cell_h = 1;
    for (int i = 0; i < count; i++) {
        cell_w = (int)sh_max(cell_w, gallery->exhibits.items[i].panel.canvas.w);
        cell_h = (int)sh_max(cell_h, gallery->exhibits.items[i].panel.canvas.h + caption_h);
    }
    int across =
        (int)sh_max(1, sh_min(count, (plan->width + plan->gutter) / (cell_w + plan->gutter)));
    int down = (int)sh_max(1, (count + across - 1) / across);
    Canvas canvas = canvas_new(across * (cell_w + plan->gutter) - plan->gutter,
                               down * (cell_h + plan->gutter) - plan->gutter, WALL_COLOUR);
    for (int i = 0; i < count; i++) {
        const Exhibit *exhibit = &gallery->exhibits.items[i];
        int x = i % across * (cell_w + plan->gutter);
        int y = i / across * (cell_h + plan->gutter);
        canvas_paste(&canvas, &exhibit->panel.canvas, x, y + caption_h);
        if (caption_h)
            canvas_caption(&canvas, (SpritehitRect){x + 2, y - 1, cell_w, caption_h},
                           exhibit->caption, CAPTION_COLOUR);
    }
    return canvas;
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

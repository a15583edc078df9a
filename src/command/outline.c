/* A hit box for each frame of some sprites. */
#include "art/hit_box.h"
#include "base/path.h"
#include "command/command.h"

/* The images that lie in one folder are the frames of one sprite. */
static void unite_folders(ArtFiles *files) {
    Table known = {0};
    size_t kept = 0;
    for (size_t i = 0; i < files->list.count; i++) {
        ArtFile file = files->list.items[i];
        if (file.name)
            file.text = path_folder(&files->arena, file.text);
        if (!file.name || table_add(&known, file.text, strlen(file.text)))
            files->list.items[kept++] = file;
    }
    files->list.count = kept;
    table_free(&known, NULL);
}

static void fit_all(Run *run, const Request *request) {
    enum { USUAL_POINTS = 16 };
    ArtFiles files = {0};
    const Slicing *grid = &request->of_art.grid;
    art_files_add_operands(&files, run, &request->operands, request->of_art);
    if (request->unites && !grid->cell_w && !grid->is_guessed)
        unite_folders(&files);
    fit_hit_boxes(run, &files,
                  (HitBoxRequest){(HitBox)request->hit_box,
                                  request->most_points ? request->most_points : USUAL_POINTS,
                                  request->unites});
    art_files_free(&files);
}

const Command OUTLINE_COMMAND = {
    .name = "outline",
    .operands = "SPRITE...",
    .purpose = "which hit box fits?",
    .about = "Fits a hit box round the solid pixels of each frame. A folder means all the images\n"
             "below it.\n",
    .examples = "spritehit outline ship.png --max-points 8\n"
                "spritehit outline run.png --grid 32x32 --shape rect --json\n"
                "spritehit outline run/@origin=bottom --union -o run.tscn\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .takes = TAKES_SPRITES | TAKES_PICTURES | TAKES_GRID | TAKES_HIT_BOX,
    .families = GIVES_OUTLINES,

    .run = fit_all,
};

#include "asset/neighbours.h"

#include "asset/grid.h"
#include "base/folder.h"
#include "base/path.h"
#include "core/inner.h"

#include <string.h>

enum { MOST_MEASURED = 40, MOST_DECODED = 12 };

typedef enum Clarity { NOT_LOOKED_AT, UNREADABLE, HAS_A_CLEAR_PIXEL, HAS_NONE } Clarity;

typedef struct Neighbour {
    const char *path;
    bool is_measured;
    SpritehitPixel size;
    Clarity clarity;
} Neighbour;

typedef struct Folder {
    LIST(Neighbour) images;
    Table scores_by_size;
    bool knows_its_usual_size;
    SpritehitPixel usual_size;
} Folder;

static void free_scores(void *scores) {
    grid_scores_free(scores);
}

static void free_folder(void *each) {
    Folder *folder = each;
    free(folder->images.items);
    table_free(&folder->scores_by_size, free_scores);
}

void neighbours_free(Neighbours *neighbours) {
    table_free(&neighbours->folders, free_folder);
    arena_free(&neighbours->arena);
}

static Folder *folder_of(Neighbours *neighbours, const char *path) {
    Arena *arena = &neighbours->arena;
    void **slot = table_slot(&neighbours->folders, path, (size_t)(path_base_name(path) - path));
    if (*slot)
        return *slot;
    Folder *folder = *slot = ARENA_NEW(arena, Folder, 1);
    const char *place = path_folder(arena, path);
    Strings names = {0};
    Error ignored;
    folder_list(*place ? place : ".", arena, &names, &ignored);
    for (size_t i = 0; i < names.count; i++)
        if (*names.items[i] != '.' && ends_in_any(names.items[i], IMAGE_ENDINGS))
            LIST_ADD(&folder->images, (Neighbour){.path = path_join(arena, place, names.items[i])});
    free(names.items);
    return folder;
}

/* Without a `solidity`, it only measures. The run does not count these files as its inputs. */
static bool look_at(const char *path, const Solidity *solidity, Image *image) {
    Files unwatched = {0};
    Input input;
    Error ignored;
    *image = (Image){0};
    if (!input_open(&input, &unwatched, path, INPUT_FILES_ONLY, &ignored))
        return false;
    bool ok = solidity
                  ? input_load_if_small(&input, &ignored) &&
                        image_decode(&input, *solidity, (Extras){.firm = true}, image, &ignored)
                  : image_measure(&input, image, &ignored);
    input_close(&input);
    return ok;
}

static bool has_size(Neighbour *neighbour, SpritehitPixel size) {
    Image image;
    if (!neighbour->is_measured && look_at(neighbour->path, NULL, &image))
        neighbour->size = (SpritehitPixel){image.w, image.h};
    neighbour->is_measured = true;
    return neighbour->size.x == size.x && neighbour->size.y == size.y;
}

static const GridScores *mean_scores(Neighbours *neighbours, Folder *folder, SpritehitPixel size,
                                     Solidity solidity) {
    int64_t key[3] = {size.x, size.y, 0};
    memcpy(&key[2], &solidity, sizeof solidity);
    void **slot = table_slot(&folder->scores_by_size, key, sizeof key);
    if (*slot)
        return *slot;
    GridScores *scores = *slot = ARENA_NEW(&neighbours->arena, GridScores, 1);
    const char *voters[MOST_DECODED];
    size_t count = 0;
    for (size_t i = 0; i < folder->images.count && count < MOST_DECODED; i++)
        if (has_size(&folder->images.items[i], size))
            voters[count++] = folder->images.items[i].path;
    for (size_t i = 0; count > 1 && i < count; i++) {
        Image image;
        if (look_at(voters[i], &solidity, &image) && image.w == size.x && image.h == size.y)
            grid_scores_add(scores, image.frames.items, 1.0 / (double)count);
        image_free(&image);
    }
    return scores;
}

SpritehitPixel neighbours_guess_grid(Neighbours *neighbours, const char *path, const Sheet *sheet,
                                     Solidity solidity) {
    GridScores own = {0};
    SpritehitPixel cell = {0};
    grid_scores_add(&own, sheet, 1);
    if (grid_is_possible(&own)) {
        const GridScores *others = &own;
        if (file_stamp(path, &(FileStamp){0}))
            others = mean_scores(neighbours, folder_of(neighbours, path),
                                 (SpritehitPixel){sheet->w, sheet->h}, solidity);
        cell = grid_choose(sheet, &own, others);
    }
    grid_scores_free(&own);
    return cell;
}

/* Spreads the few that are looked at over the whole folder. */
static Neighbour *sample(Folder *folder, size_t index, size_t count) {
    return &folder->images.items[index * folder->images.count / count];
}

SpritehitPixel neighbours_usual_size(Neighbours *neighbours, const char *path) {
    enum { FEWEST_ALIKE = 4, PERCENT_ALIKE = 85 };
    Folder *folder = folder_of(neighbours, path);
    size_t count = (size_t)sh_min((int64_t)folder->images.count, MOST_MEASURED);
    for (size_t i = 0; !folder->knows_its_usual_size && !folder->usual_size.x && i < count; i++) {
        has_size(sample(folder, i, count), folder->usual_size);
        SpritehitPixel size = sample(folder, i, count)->size;
        size_t alike = 0;
        for (size_t k = 0; k < count; k++)
            alike += has_size(sample(folder, k, count), size);
        /* The one that is off does not count. */
        if (alike >= FEWEST_ALIKE && 100 * alike >= PERCENT_ALIKE * (count - 1))
            folder->usual_size = size;
    }
    folder->knows_its_usual_size = true;
    return folder->usual_size;
}

static Clarity clarity_of(const char *path) {
    Image image;
    if (!look_at(path, &(Solidity){0}, &image))
        return UNREADABLE;
    bool is_full =
        spritehit_mask_count(image.frames.items->mask) == (uint64_t)image.w * (uint64_t)image.h;
    image_free(&image);
    return is_full ? HAS_NONE : HAS_A_CLEAR_PIXEL;
}

double neighbours_share_transparent(Neighbours *neighbours, const char *path) {
    Folder *folder = folder_of(neighbours, path);
    size_t count = (size_t)sh_min((int64_t)folder->images.count, MOST_DECODED);
    double transparent = 0;
    double all = 0;
    for (size_t i = 0; i < count; i++) {
        Neighbour *other = sample(folder, i, count);
        if (!strcmp(other->path, path))
            continue;
        other->clarity = other->clarity ? other->clarity : clarity_of(other->path);
        transparent += other->clarity == HAS_A_CLEAR_PIXEL;
        all += other->clarity != UNREADABLE;
    }
    return all > 0 ? transparent / all : 0;
}

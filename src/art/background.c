#include "art/background.h"

enum { SMALLEST_SIDE = 8, FEWEST_COLOURS = 5 };

/* Shares of a frame's border, of its area, and of the art beside it. */
static const double SOLID_BORDER = 0.9, FLAT_BORDER = 0.7, LEAST_OF_A_KEY = 0.05,
                    LEAST_OF_A_FLAT = 0.2, MOST_ARE_CLEAR = 0.8;

/* The colours that old engines and editors take as transparent. */
static const Colour KEY_COLOURS[] = {0xff00ff, 0x00ff00, 0x00ffff};

enum { NOT_SOLID = 1 << 24 };

typedef struct Picture {
    const SpritehitMask *mask;
    FramePixels pixels;
    int64_t w, h;
} Picture;

static int64_t border_length(const Picture *picture) {
    return 2 * (picture->w + picture->h);
}

static SpritehitPixel on_the_border(const Picture *picture, int64_t index) {
    int64_t along = index / 2;
    if (along < picture->w)
        return (SpritehitPixel){along, index % 2 * (picture->h - 1)};
    return (SpritehitPixel){index % 2 * (picture->w - 1), along - picture->w};
}

/* A pure colour that has been through a palette or a colour profile is a few steps off, and counts
 * as pure. */
static Colour colour_at(const Picture *picture, SpritehitPixel at) {
    enum { FEW_STEPS = 8 };
    const uint8_t *texel = frame_texel(&picture->pixels, at.x, at.y);
    if (!texel || texel[3] < UINT8_MAX || !spritehit_mask_is_solid(picture->mask, at.x, at.y))
        return NOT_SOLID;
    uint8_t rounded[3];
    for (int i = 0; i < 3; i++)
        rounded[i] = texel[i] <= FEW_STEPS               ? 0
                     : texel[i] >= UINT8_MAX - FEW_STEPS ? UINT8_MAX
                                                         : texel[i];
    return colour_of(rounded);
}

static bool is_solid_all_round(const Picture *picture) {
    SpritehitRect bounds = spritehit_mask_bounds(picture->mask);
    if (sh_min(picture->w, picture->h) < SMALLEST_SIDE || bounds.w < picture->w ||
        bounds.h < picture->h)
        return false;
    int64_t solid = 0;
    for (int64_t i = 0; i < border_length(picture); i++)
        solid += spritehit_mask_is_solid(picture->mask, on_the_border(picture, i).x,
                                         on_the_border(picture, i).y);
    return (double)solid >= SOLID_BORDER * (double)border_length(picture);
}

/* The colour of a corner that most of the border has, or NOT_SOLID. */
static Colour colour_of_the_border(const Picture *picture) {
    for (int corner = 0; corner < 4; corner++) {
        Colour colour = colour_at(picture, (SpritehitPixel){corner % 2 * (picture->w - 1),
                                                            corner / 2 * (picture->h - 1)});
        int64_t alike = 0;
        for (int64_t i = 0; i < border_length(picture); i++)
            alike += colour_at(picture, on_the_border(picture, i)) == colour;
        if ((double)alike >= FLAT_BORDER * (double)border_length(picture))
            return colour;
    }
    return NOT_SOLID;
}

/* Takes the colour as the background if it fills this share of the frame, and there is art
 * on it. */
static bool try_colour(const Picture *picture, Colour colour, double least_share,
                       size_t fewest_colours, Background *background) {
    ShBitmap bitmap;
    if (!sh_bitmap_init(&bitmap, (int)picture->w, (int)picture->h))
        out_of_memory();
    Table others = {0};
    double count = 0;
    for (int64_t y = 0; y < picture->h; y++) {
        for (int64_t x = 0; x < picture->w; x++) {
            Colour own = colour_at(picture, (SpritehitPixel){x, y});
            count += own == colour;
            if (own == colour)
                sh_bitmap_set(&bitmap, x, y);
            else if (own != NOT_SOLID && others.count < fewest_colours)
                table_add(&others, &own, sizeof own);
        }
    }
    bool is_one =
        others.count == fewest_colours && count >= least_share * (double)(picture->w * picture->h);
    if (is_one && !(background->pixels =
                        sh_mask_from_bitmap(&bitmap, (SpritehitPixel){0}, bitmap.w, bitmap.h)))
        out_of_memory();
    background->colour = colour;
    table_free(&others, NULL);
    sh_bitmap_free(&bitmap);
    return is_one;
}

static bool border_has(const Picture *picture, Colour colour) {
    for (int64_t i = 0; i < border_length(picture); i++)
        if (colour_at(picture, on_the_border(picture, i)) == colour)
            return true;
    return false;
}

/* Beside a cell lie the other cells of its sheet, and beside a whole image the other files. */
static double share_transparent_beside(const FrameVisit *visit) {
    const FrameSet *frames = visit->loaded->frames;
    const Sheet *sheet = frames->asset->sheets.items;
    double clear = 1 - (double)spritehit_mask_count(sheet->mask) / ((double)sheet->w * sheet->h);
    if (visit->view.is_cut_out && clear > 1 - SOLID_BORDER)
        return 1;
    return neighbours_share_transparent(&visit->run->cache.neighbours, visit->view.sprite.name);
}

bool find_background(const FrameVisit *visit, Background *background, Error *error) {
    const FrameView *view = &visit->view;
    Picture picture = {view->mask, .w = view->cut.frame_w, .h = view->cut.frame_h};
    *background = (Background){0};
    double transparent = is_solid_all_round(&picture) ? share_transparent_beside(visit) : 0;
    if (!(transparent > 0))
        return true;
    SpriteSpec spec = *visit->loaded->spec;
    spec.asset.wants_colours = true;
    LoadedSprite coloured = loaded_new(visit->run, &spec);
    ReportedSprite sprite;
    if (!loaded_load(&coloured, visit->run, error))
        return false;
    if (loaded_frame_count(&coloured) != visit->count)
        return FAIL(error, "it changed while it was read");
    loaded_describe(&coloured, visit->position, &sprite);
    if (!sprite.pixels.rgba)
        return true;
    picture.pixels = sprite.pixels;
    for (size_t i = 0; i < COUNT_OF(KEY_COLOURS); i++)
        if (border_has(&picture, KEY_COLOURS[i]) &&
            try_colour(&picture, KEY_COLOURS[i], LEAST_OF_A_KEY, 1, background))
            return true;
    Colour flat = transparent >= MOST_ARE_CLEAR ? colour_of_the_border(&picture) : NOT_SOLID;
    if (flat != NOT_SOLID)
        try_colour(&picture, flat, LEAST_OF_A_FLAT, FEWEST_COLOURS, background);
    return true;
}

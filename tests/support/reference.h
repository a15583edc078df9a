/* The manual's rules, a pixel at a time and with nothing clever, to hold the library to. */
#pragma once

#include <spritehit/spritehit.h>

typedef struct Drawing {
    int w, h;
    uint8_t threshold;
    uint8_t *rgba;
    SpritehitMask *mask;
} Drawing;

/* Noise, blobs, rings, a few dots, all or nothing: each takes another way through the kernels. */
Drawing random_drawing(int w, int h);
/* Solid just where that one is not. */
Drawing inverted_drawing(const Drawing *drawing);
void drawing_free(Drawing *drawing);
bool drawing_is_solid(const Drawing *drawing, int64_t x, int64_t y);

enum { MOST_POINTS = 24 };

/* Not to be copied, since its figure points into it. */
typedef struct Model {
    Drawing drawing;
    SpritehitVector points[MOST_POINTS];
    double index[4 * MOST_POINTS];
    SpritehitFigure figure;
    SpritehitPlacement placement;
    SpritehitSprite sprite;
} Model;

/* Any figure of up to `side` pixels, placed anyhow within `side` of 0,0. */
void random_model(Model *model, int side);
/* Call it after changing the placement. */
void model_place(Model *model);
void model_free(Model *model);

bool model_covers(const Model *model, int64_t x, int64_t y);

typedef struct Pixels {
    SpritehitPixel *items; /* row by row; the caller frees them */
    size_t count;
} Pixels;

Pixels model_pixels(const Model *model);
/* Whether any of the pixels, once moved, is one that the model covers. */
bool pixels_hit(Pixels pixels, SpritehitPixel move, const Model *model);

/* A check that must succeed. */
SpritehitResult checked(const SpritehitSprite *a, const SpritehitSprite *b, SpritehitQuery query);
/* At its own size and usual origin. */
SpritehitSprite placed(SpritehitFigure figure, double x, double y, double degrees);

/* A painter that takes its strokes down as JSON. drawing.js describes them, and paints them. */
#pragma once

#include "report/html/pictures.h"

/* All that the drawings of one page share. */
typedef struct Album {
    Shelf drawings;
    Pictures pictures;
    uint64_t samples; /* that have been tested for marks */
} Album;

void album_open(Album *album, Writer *out);
/* Whether it has grown so large that no more should be drawn. */
bool album_is_full(const Album *album);
void album_close(Album *album);

typedef struct Drawing {
    Painter painter;
    Album *album;
    Bytes looks, strokes;
    uint32_t look_count;
    bool is_veil, is_stamping;
    SpritehitPixel last; /* the place of the last stamp, in steps of a pixel */
    int64_t stride;      /* the usual move along a row from one stamp to the next */
} Drawing;

Drawing drawing_new(Album *album, SpritehitRect world);

/* What a drawing says of itself. Each part may be left out. */
typedef struct Heading {
    const char *title;
    Colour colour;         /* of its entry in the legend */
    const Indices *under;  /* the drawings that are shown below it */
    bool covers_its_world; /* so that the map does not show through */
} Heading;

/* Frees the drawing, and returns its number. One that is the same as an earlier one gets that
 * one's. */
uint32_t drawing_finish(Drawing *drawing, Heading heading);

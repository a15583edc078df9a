/*
 * The frames of art that a page shows, each once, and only their solid pixels.
 *
 * In a pack, a picture is its width and height in two bytes each, and then a byte for each pixel.
 * That is a place in a palette, or NEW_COLOUR and then an RGBA, which takes the next place in turn.
 */
#pragma once

#include "picture/painter.h"
#include "report/html/shelf.h"

enum { NEW_COLOUR = 255 };

typedef struct Pictures {
    Shelf shelf;
    uint32_t palette[NEW_COLOUR];
    uint8_t next_place;
    uint8_t place_by_hash[1 << 12];
} Pictures;

/* The number of the picture that fills the bounds of this mask of the look, which is not empty. */
uint32_t pictures_add(Pictures *pictures, const SpritehitMask *mask, const Look *look);

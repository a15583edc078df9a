"""Small pieces of art, drawn by the tests. A picture is a dict from x,y to RGBA."""

import random

import pngs

INK = (40, 90, 200, 255)


def block(left, top, w, h, colour=INK):
    return {(left + x, top + y): colour for x in range(w) for y in range(h)}


def moved(picture, dx, dy):
    return {(x + dx, y + dy): colour for (x, y), colour in picture.items()}


def figure(w, h, seed=0):
    """A colourful blob in the middle of a cell, with two clear pixels or more on each side."""
    dice = random.Random(seed)
    rx, ry = (dice.uniform(0.7, 1) * (side / 2 - 2) for side in (w, h))
    return {(x, y): (30 * (x % 7), 200, 20 * (y % 5), 255) for x in range(w) for y in range(h)
            if ((x + 0.5 - w / 2) / rx) ** 2 + ((y + 0.5 - h / 2) / ry) ** 2 < 1}


def sheet(w, h, columns, rows, seed=0):
    return {place: colour for cell in range(columns * rows)
            for place, colour in moved(figure(w, h, seed + cell), cell % columns * w, cell // columns * h).items()}


def png(w, h, picture, ground=(0, 0, 0, 0)):
    return pngs.encode([[picture.get((x, y), ground) for x in range(w)] for y in range(h)])

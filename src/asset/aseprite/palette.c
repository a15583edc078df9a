#include "asset/aseprite/file.h"

AsePalette ase_first_palette(const AseFile *file) {
    AsePalette palette = {.size = file->palette_size ? file->palette_size : 256};
    for (int i = 0; i < 256; i++)
        palette.colours[i][3] = 255;
    return palette;
}

static void take_colour(AsePalette *palette, uint32_t index, Cursor *in, uint32_t type) {
    for (int channel = 0; channel < 4; channel++) {
        uint32_t value = channel < 3 || type == PALETTE ? cursor_take(in, 1) : 255;
        if (index < 256)
            palette->colours[index][channel] =
                (uint8_t)(type == OLD_DIM_PALETTE ? value << 2 | value >> 4 : value);
    }
}

static void read_new(AsePalette *palette, Cursor *in) {
    enum { HAS_NAME = 1 };
    palette->is_new = true;
    palette->size = cursor_take(in, 4);
    uint32_t first = cursor_take(in, 4);
    uint32_t last = cursor_take(in, 4);
    cursor_part(in, 8);
    for (uint32_t i = first; i <= last && !in->overran; i++) {
        uint32_t flags = cursor_take(in, 2);
        take_colour(palette, i, in, PALETTE);
        cursor_part(in, flags & HAS_NAME ? cursor_take(in, 2) : 0);
    }
}

static void read_old(AsePalette *palette, Cursor *in, uint32_t type) {
    uint32_t index = 0;
    for (uint32_t packets = cursor_take(in, 2); packets && !in->overran; packets--) {
        index += cursor_take(in, 1);
        for (uint32_t count = (cursor_take(in, 1) + 255) % 256 + 1; count; count--)
            take_colour(palette, index++, in, type);
    }
    palette->size = (uint32_t)sh_max(palette->size, index);
}

bool ase_change_palette(AsePalette *palette, AsePaletteChange change, Error *error) {
    if (change.type == PALETTE)
        read_new(palette, &change.data);
    else if (!palette->is_new)
        read_old(palette, &change.data, change.type);
    return !change.data.overran || FAIL_DAMAGED_ASE(error, "its palette is too short");
}

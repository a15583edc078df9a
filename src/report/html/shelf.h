/*
 * Numbered items that the page holds for its script, which shelf.js reads. They are deflated in
 * packs, so that a browser need open only those that it draws from.
 */
#pragma once

#include "base/memory.h"
#include "base/table.h"
#include "base/writer.h"

/* To start one, zero it and set its name and where it writes. */
typedef struct Shelf {
    const char *name;
    Writer *out;
    Bytes pack;      /* an item is made by adding its bytes to these */
    uint32_t count;  /* of all its items, which are numbered from 1 */
    uint32_t packed; /* of those, how many are written */
    size_t written;  /* bytes, once deflated */
    Table numbers;   /* by the key of each item */
} Shelf;

/* 0 if no item has this key. */
uint32_t shelf_find(const Shelf *shelf, const void *key, size_t size);
/* Ends the item that was added to the pack, and returns its number. */
uint32_t shelf_end_item(Shelf *shelf, const void *key, size_t size);
/* Writes what is left, and frees it. */
void shelf_close(Shelf *shelf);

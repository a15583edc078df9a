/* The custom classes of a Tiled project, whose members are the defaults of properties. */
#pragma once

#include "level/tiled/tileset.h"

/* A class gives its defaults only to the kinds of thing that its `useAs` lists. */
typedef enum ClassUse { USE_PROPERTY, USE_LAYER, USE_OBJECT, USE_TILE, CLASS_USES } ClassUse;

typedef struct Classes {
    const char *path;          /* of the project; NULL if there is none */
    const char *types_path;    /* of its file of object types; or NULL */
    const char *failure;       /* why it cannot be used; or NULL */
    Table by_name[CLASS_USES]; /* elements that have the members as their properties */
} Classes;

/* Those of the nearest .tiled-project at or above the map. NULL on failure. */
const Classes *classes_for_map(Library *library, const char *map, Error *error);
void classes_free(void *classes);
/* NULL if there is no such class for this use. */
const Element *classes_find(const Classes *classes, ClassUse use, const char *name);
/* NULL unless the property's value is of a known class. */
const Element *classes_of_property(const Classes *classes, const Element *property);

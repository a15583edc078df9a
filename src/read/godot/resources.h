/* The files that Godot scenes draw on. Each is opened when first needed, and once in a run. */
#pragma once

#include "read/asset_ref.h"
#include "read/godot/text.h"

typedef struct Resources {
    Files *files;
    Outside *outside; /* which is told of each text that is drawn on */
    Strings opened;   /* the files that it has read, or tried to */
    Arena arena;
    Table texts, images; /* by path */
    Table projects;      /* by folder */
    Table uids;          /* by project and uid */
    Table located;       /* by the file that names it, the name and the uid */
    Bytes key;
} Resources;

/* What a reference leads to. All zero if the value is none. */
typedef struct Resource {
    const char *type;
    Properties body;
    const char *name;    /* of its own file, if it has one */
    const char *path;    /* of one that is no text file, such as an image; else NULL */
    GodotFile *file;     /* if it is a whole one */
    const char *failure; /* why it cannot be used; or NULL */
} Resource;

typedef struct ImageFile {
    AssetRef ref;
    int w, h;
    const char *failure;
} ImageFile;

/* These two have the types that the table of level formats needs. */
void *resources_new(Files *files);
void resources_free(void *library);

/* Whether this is a scene or resource of Godot's, even one of a kind that is not read. */
bool godot_recognises(const Document *document);
/* Parses a .tscn or .tres, and refuses by name those that are not read. */
bool godot_read(GodotFile *file, const Document *document, Arena *arena, Error *error);

/* Follows an ExtResource or SubResource; or a path, as a placeholder has it. */
Resource resources_follow(Resources *resources, const Variant *reference);
const ImageFile *resources_image(Resources *resources, const char *path);

/* The file that another means by this path and uid, which may be "". NULL on failure. */
const char *resources_locate(Resources *resources, const char *from, const char *written,
                             const char *uid, Error *error);

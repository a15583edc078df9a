/*
 * libspritehit: do these sprites, placed like this, really touch?
 *
 * x grows to the right and y downwards. No call prints, exits or does I/O. Whatever is passed as
 * const may be shared between threads. docs/placement.md defines the rules that the calls follow.
 *
 * While SPRITEHIT_ABI stays the same, no struct changes its size or the place of a member. New
 * members take the place of `reserved` ones, which are not for callers; new questions get new
 * calls; and an enum may gain values.
 */
#ifndef SPRITEHIT_SPRITEHIT_H
#define SPRITEHIT_SPRITEHIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SPRITEHIT_VERSION_MAJOR 0
#define SPRITEHIT_VERSION_MINOR 2
#define SPRITEHIT_VERSION_PATCH 0
#define SPRITEHIT_VERSION                                                                          \
    (SPRITEHIT_VERSION_MAJOR * 10000 + SPRITEHIT_VERSION_MINOR * 100 + SPRITEHIT_VERSION_PATCH)
#define SPRITEHIT_ABI 1

/* A Windows program needs to define nothing, whether it links the DLL or the static library. */
#if defined(_WIN32) && defined(SPRITEHIT_BUILDING_DLL)
#define SPRITEHIT_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SPRITEHIT_API __attribute__((visibility("default")))
#else
#define SPRITEHIT_API
#endif

enum {
    SPRITEHIT_MAX_SIDE = 32767,       /* of a mask */
    SPRITEHIT_MAX_PIXELS = 1 << 28,   /* of a mask */
    SPRITEHIT_MAX_REACH = 1 << 24,    /* of a box from 0,0, as first placed */
    SPRITEHIT_MAX_SCANNED = 1 << 30,  /* pixels of one region */
    SPRITEHIT_MAX_MEASURED = 1 << 24, /* pixels of one sprite that are searched for a push */
    SPRITEHIT_MAX_RUNS =
        1 << 24, /* of free or blocked places in a walk; rows that repeat count once */
    SPRITEHIT_MAX_STEPS = 1000000,
};

typedef enum SpritehitStatus {
    SPRITEHIT_OK,
    SPRITEHIT_NO_MEMORY,
    SPRITEHIT_INVALID,
    SPRITEHIT_NOT_A_SHAPE,
    SPRITEHIT_BOX_TOO_FAR,
    SPRITEHIT_MOVED_TOO_FAR,
    SPRITEHIT_REGION_TOO_LARGE,
    SPRITEHIT_TOO_LARGE_TO_MEASURE,
    SPRITEHIT_NOT_INITIALISED,
    SPRITEHIT_TOO_MANY_MOVES,
    SPRITEHIT_TOO_INTRICATE,
} SpritehitStatus;

/* The SPRITEHIT_VERSION of the library that is running. */
SPRITEHIT_API int spritehit_version(void);

/* A static phrase that gives the cause, and the limit if there is one. */
SPRITEHIT_API const char *spritehit_status_message(SpritehitStatus status);

/*
 * The inner loops in use: "plain", "avx2", "avx2-avx512", "neon" or "wasm-simd". They are the
 * fastest that the processor runs, unless the environment's SPRITEHIT_KERNEL names others that it
 * does.
 */
SPRITEHIT_API const char *spritehit_kernel_name(void);

typedef struct SpritehitPixel {
    int64_t x, y;
} SpritehitPixel;

/* Whole pixels. It holds none when w is 0. */
typedef struct SpritehitRect {
    int64_t x, y, w, h;
} SpritehitRect;

typedef struct SpritehitVector {
    double x, y;
} SpritehitVector;

/* Takes (x,y) to (a*x + c*y + e, b*x + d*y + f), as a canvas does. */
typedef struct SpritehitMatrix {
    double a, b, c, d, e, f;
} SpritehitMatrix;

/* ---- Masks: which pixels of an image are solid ---- */

typedef struct SpritehitMask SpritehitMask;

/*
 * A pixel is solid when its alpha, the fourth byte, is greater than `threshold`. `stride` is in
 * bytes and may be negative. The pixels are not kept, and the caller frees the mask. Returns NULL
 * for a side under 1, past the limits, or without memory.
 */
SPRITEHIT_API SpritehitMask *spritehit_mask_from_rgba(const uint8_t *rgba, int w, int h,
                                                      ptrdiff_t stride, uint8_t threshold);
/* Takes NULL too. */
SPRITEHIT_API void spritehit_mask_free(SpritehitMask *mask);

SPRITEHIT_API uint64_t spritehit_mask_count(const SpritehitMask *mask);
/* False outside the image. */
SPRITEHIT_API bool spritehit_mask_is_solid(const SpritehitMask *mask, int64_t x, int64_t y);
/* The rectangle round the solid pixels. */
SPRITEHIT_API SpritehitRect spritehit_mask_bounds(const SpritehitMask *mask);

/* The cheapest questions, with `b` standing at (dx,dy) from `a`. They cannot fail. */
SPRITEHIT_API bool spritehit_masks_overlap(const SpritehitMask *a, const SpritehitMask *b, int dx,
                                           int dy);
SPRITEHIT_API uint64_t spritehit_masks_overlap_area(const SpritehitMask *a, const SpritehitMask *b,
                                                    int dx, int dy);

/* ---- Sprites: a figure, placed in the world ---- */

typedef enum SpritehitKind {
    SPRITEHIT_MASK,
    SPRITEHIT_RECT,
    SPRITEHIT_CIRCLE,
    SPRITEHIT_POLYGON,
    SPRITEHIT_ELLIPSE,
    SPRITEHIT_CAPSULE,
    SPRITEHIT_POLYLINE,
    SPRITEHIT_GROUP,
} SpritehitKind;

/* Made by the calls below. It borrows its mask or points, which must outlive its sprites. */
typedef struct SpritehitFigure {
    SpritehitKind kind;
    double w, h; /* the frame */
    const SpritehitMask *mask;
    const SpritehitVector *points;
    size_t point_count;
    SpritehitVector corner; /* the frame's top-left, as the points measure it */
    const void *reserved_index;
    uintptr_t reserved_flags;
} SpritehitFigure;

SPRITEHIT_API SpritehitFigure spritehit_mask_figure(const SpritehitMask *mask);
SPRITEHIT_API SpritehitFigure spritehit_rect_figure(double w, double h);
SPRITEHIT_API SpritehitFigure spritehit_circle_figure(double radius);
SPRITEHIT_API SpritehitFigure spritehit_ellipse_figure(double w, double h);
/* A box whose corners have half its shorter side for a radius. */
SPRITEHIT_API SpritehitFigure spritehit_capsule_figure(double w, double h);
/* Filled even-odd. */
SPRITEHIT_API SpritehitFigure spritehit_polygon_figure(const SpritehitVector *points, size_t count);
/* A line of no width. */
SPRITEHIT_API SpritehitFigure spritehit_polyline_figure(const SpritehitVector *points,
                                                        size_t count);

/*
 * An index makes checks of a polygon or polyline of many points cost only what is near. It goes
 * into memory of this size, as aligned by malloc, which the figure borrows. 0 means it needs none.
 */
SPRITEHIT_API size_t spritehit_index_size(const SpritehitFigure *figure);
SPRITEHIT_API void spritehit_index(SpritehitFigure *figure, void *memory);

/* Applied in this order. Start from spritehit_default_placement. */
typedef struct SpritehitPlacement {
    bool flip_x, flip_y;
    SpritehitVector size;
    SpritehitVector origin; /* in fractions of the box */
    SpritehitVector scale;
    double rotate; /* degrees, clockwise on screen */
    SpritehitVector position;
    SpritehitMatrix matrix;
    uint32_t cookie, reserved[3];
} SpritehitPlacement;

/* The figure at its own size, with its usual origin at 0,0. */
SPRITEHIT_API SpritehitPlacement spritehit_default_placement(const SpritehitFigure *figure);

/* A plain value that owns nothing, and may be copied. Its members are only to be read. */
typedef struct SpritehitSprite {
    SpritehitFigure figure;
    SpritehitRect box; /* the pixels whose sample point lies in its box */
    unsigned char reserved[192];
} SpritehitSprite;

/* Fails with INVALID (NaN, infinity, a negative size), NOT_INITIALISED or BOX_TOO_FAR. */
SPRITEHIT_API SpritehitStatus spritehit_place(const SpritehitFigure *figure,
                                              const SpritehitPlacement *placement,
                                              SpritehitSprite *sprite);
/* Moves it by world pixels. Fails with MOVED_TOO_FAR, and then leaves it where it was. */
SPRITEHIT_API SpritehitStatus spritehit_move(SpritehitSprite *sprite, SpritehitVector by);
SPRITEHIT_API bool spritehit_covers(const SpritehitSprite *sprite, int64_t x, int64_t y);

/* No pixel outside this is covered. */
SPRITEHIT_API SpritehitRect spritehit_bounds(const SpritehitSprite *sprite);
/* Whether it has nothing solid, or was squeezed to no area. */
SPRITEHIT_API bool spritehit_is_empty(const SpritehitSprite *sprite);

/* Several placed sprites as one solid, such as the tiles of a floor. */
typedef struct SpritehitGroup SpritehitGroup;

/*
 * Copies the parts, but borrows their figures. Checks are fastest if neighbours follow each other.
 * *sprite can be moved and checked like any other until the group is freed. NULL without memory.
 */
SPRITEHIT_API SpritehitGroup *spritehit_group_new(const SpritehitSprite *parts, size_t count,
                                                  SpritehitSprite *sprite);
/* Takes NULL too. */
SPRITEHIT_API void spritehit_group_free(SpritehitGroup *group);

/* ---- Checks ---- */

typedef enum SpritehitMethod {
    SPRITEHIT_BY_AUTO,
    SPRITEHIT_BY_PIXEL,
    SPRITEHIT_BY_BOX,
    SPRITEHIT_BY_SHAPE,
    SPRITEHIT_BY_EXACT,
} SpritehitMethod;

/* All zero is the default. */
typedef struct SpritehitQuery {
    SpritehitMethod method;
    bool verdict_only; /* stop at the first shared pixel */
    bool touching;     /* a gap of 0 collides */
    double clearance;  /* a gap below this collides */
    bool measure;      /* find the gap and the push */
    bool inside;       /* ask whether a lies inside b */
} SpritehitQuery;

typedef struct SpritehitResult {
    bool collide;
    SpritehitMethod method; /* never AUTO */
    SpritehitRect region;

    bool counted; /* by pixel or exact, and not verdict_only: the next three are set */
    uint64_t pixels;
    SpritehitPixel first; /* when pixels > 0 */
    SpritehitRect bounds;

    bool has_gap, has_push; /* under measure */
    double gap;
    SpritehitPixel push;

    bool inside; /* under inside */
    uint64_t outside;
    bool has_point;        /* under exact, where they overlap */
    SpritehitVector point; /* lies in both */

    bool has_centroid, has_normal; /* under measure, where pixels are shared */
    SpritehitVector centroid;      /* the mean of their centres */
    SpritehitVector normal;        /* of length 1: moving a this way sheds them fastest */

    uint64_t reserved[4];
} SpritehitResult;

/* Fails with INVALID, NOT_A_SHAPE, REGION_TOO_LARGE, TOO_LARGE_TO_MEASURE or NO_MEMORY. */
SPRITEHIT_API SpritehitStatus spritehit_check(const SpritehitSprite *a, const SpritehitSprite *b,
                                              const SpritehitQuery *query, SpritehitResult *result);

/*
 * Every whole-pixel move of `a` after which the two share a pixel. Pixel x,y of *moves stands for
 * the move *corner + x,y. The caller frees the mask. Fails with TOO_MANY_MOVES or NO_MEMORY.
 */
SPRITEHIT_API SpritehitStatus spritehit_reach(const SpritehitSprite *a, const SpritehitSprite *b,
                                              SpritehitMask **moves, SpritehitPixel *corner);

/* ---- Walking: where a body can get to ---- */

/*
 * A place is a whole-pixel move of the body after which all its pixels are among those of `bounds`,
 * and none is one of `walls`, which may be a group. A line, or a wall that is thinner than a pixel,
 * blocks every pixel that it runs through. Places that a step left, right, up or down joins are one
 * region.
 */
typedef struct SpritehitRegions SpritehitRegions;

/*
 * The caller frees *regions. Fails with INVALID for a body that covers no pixel, TOO_INTRICATE,
 * REGION_TOO_LARGE or NO_MEMORY.
 */
SPRITEHIT_API SpritehitStatus spritehit_regions_new(const SpritehitSprite *body,
                                                    const SpritehitSprite *walls,
                                                    const SpritehitSprite *bounds,
                                                    SpritehitRegions **regions);
/* Takes NULL too. */
SPRITEHIT_API void spritehit_regions_free(SpritehitRegions *regions);
SPRITEHIT_API uint32_t spritehit_regions_count(const SpritehitRegions *regions);
/* The region of this move, counted from 1 in the reading order of their first places; 0 if it is no
 * place. */
SPRITEHIT_API uint32_t spritehit_region_at(const SpritehitRegions *regions, int64_t x, int64_t y);
/* The rectangle round its places. */
SPRITEHIT_API SpritehitRect spritehit_region_bounds(const SpritehitRegions *regions,
                                                    uint32_t region);

/* ---- Hit boxes: shapes that hold every solid texel of a mask, in its own coordinates ---- */

enum { SPRITEHIT_MAX_OUTLINE = 1024 };

/* Simple polygons that do not meet. Each goes clockwise, and ends where the next starts. */
typedef struct SpritehitOutline {
    size_t count;
    size_t ends[SPRITEHIT_MAX_OUTLINE / 3];
    SpritehitVector points[SPRITEHIT_MAX_OUTLINE]; /* multiples of 1/16 */
    double area;
} SpritehitOutline;

/*
 * With `most_points` in all, from 4 to SPRITEHIT_MAX_OUTLINE; under `convex`, one convex polygon.
 * No corner lies outside the solid bounds. An empty mask gives none. Fails with INVALID or
 * NO_MEMORY.
 */
SPRITEHIT_API SpritehitStatus spritehit_outline(const SpritehitMask *mask, size_t most_points,
                                                bool convex, SpritehitOutline *outline);
/* The smallest. An empty mask gives a radius of 0. Fails with NO_MEMORY. */
SPRITEHIT_API SpritehitStatus spritehit_enclosing_circle(const SpritehitMask *mask,
                                                         SpritehitVector *centre, double *radius);

/* ---- Motion ---- */

typedef struct SpritehitWaypoint {
    double step;
    SpritehitVector offset; /* world pixels from where the sprite was placed */
} SpritehitWaypoint;

typedef struct SpritehitPath SpritehitPath;

/* Copies the waypoints, whose steps must rise. The caller frees *path. INVALID or NO_MEMORY. */
SPRITEHIT_API SpritehitStatus spritehit_path_new(const SpritehitWaypoint *waypoints, size_t count,
                                                 SpritehitPath **path);
SPRITEHIT_API void spritehit_path_free(SpritehitPath *path);

/* Unless it comes from spritehit_default_motion, an `end` of 0 is one that was left out: none. */
typedef struct SpritehitMotion {
    SpritehitVector velocity, accel;
    const SpritehitPath *path; /* borrowed; replaces the two above */
    int32_t start, end;        /* the steps at which it exists, both included */
    uint32_t cookie, reserved[3];
} SpritehitMotion;

/* At rest, and there at every step. */
SPRITEHIT_API SpritehitMotion spritehit_default_motion(void);
/* How far it is from where it was placed. */
SPRITEHIT_API SpritehitVector spritehit_motion_offset(const SpritehitMotion *motion, int32_t step);

typedef struct SpritehitMover {
    SpritehitSprite sprite;
    SpritehitMotion motion;
} SpritehitMover;

typedef struct SpritehitTimeline {
    int32_t steps; /* steps 0 to this are checked */
    bool no_sweep; /* look at the steps only, as a game loop does */
} SpritehitTimeline;

typedef struct SpritehitEncounter {
    SpritehitResult result; /* at `step`, else at the first step at which both exist */
    int32_t step;           /* the first at which they collide, or -1 */
    double contact;         /* the time of the first contact, or -1; sets result.collide */
    int32_t
        leaves; /* under inside: the first step at or before which a sticks out, or -1.
                   result.inside         holds for all steps, and result.outside for this one. */
    uint32_t reserved[5];
} SpritehitEncounter;

/* Fails as spritehit_check and spritehit_move do. */
SPRITEHIT_API SpritehitStatus spritehit_check_motion(const SpritehitMover *a,
                                                     const SpritehitMover *b,
                                                     const SpritehitQuery *query,
                                                     SpritehitTimeline timeline,
                                                     SpritehitEncounter *encounter);

/* ---- Broad phase: which of many sprites are worth a check ---- */

typedef struct SpritehitBroadPhase SpritehitBroadPhase;

/* Fills in the sprite with this index. */
typedef void SpritehitFetch(void *context, uint32_t index, SpritehitMover *mover);
/* Returns false to end the search. */
typedef bool SpritehitVisit(void *context, uint32_t index);

/* Keeps only boxes, over steps 0 to `steps`. The caller frees it. NULL without memory. */
SPRITEHIT_API SpritehitBroadPhase *spritehit_broad_phase_new(uint32_t count, int32_t steps,
                                                             SpritehitFetch *fetch, void *context);
SPRITEHIT_API void spritehit_broad_phase_free(SpritehitBroadPhase *broad_phase);

/*
 * Visits every sprite that could collide with `mover` under this clearance, by any method, in no
 * set order. With motion a sprite may be visited more than once. An infinite clearance visits all
 * that exist at the same time as `mover`.
 */
SPRITEHIT_API void spritehit_broad_phase_search(const SpritehitBroadPhase *broad_phase,
                                                const SpritehitMover *mover, double clearance,
                                                SpritehitVisit *visit, void *context);

#ifdef __cplusplus
}
#endif

#endif

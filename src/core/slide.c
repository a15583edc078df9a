#include "core/slide.h"

#include "core/check.h"
#include "core/drawn.h"

/* A pair with less to spare than this at both steps is rubbing. */
#define RUBBING 2.0

static double fails_at(const ShView *view, const SpritehitQuery *query, ShMove move) {
    if (query->inside)
        return view->both_solid && sh_pair_inside(&view->pair, move, 0) ? SH_NO_CONTACT : 0;
    return view->both_solid ? sh_pair_contact(&view->pair, move, query) : SH_NO_CONTACT;
}

static SpritehitStatus passes_narrowly(const ShSprite sprites[2], const SpritehitQuery *query,
                                       bool *narrowly) {
    SpritehitResult result;
    SpritehitStatus status = sh_check(&sprites[0], &sprites[1], query, &result);
    *narrowly = false;
    if (status || (query->inside ? !result.inside : result.collide))
        return status;
    if (!query->inside) {
        SpritehitQuery wider = *query;
        wider.clearance += RUBBING;
        status = sh_check(&sprites[0], &sprites[1], &wider, &result);
        *narrowly = result.collide;
        return status;
    }
    ShView view;
    status = sh_view_open(&view, &sprites[0], &sprites[1], query->method,
                          sh_extent_grow((ShExtent){0}, RUBBING + 1), true);
    *narrowly = view.both_solid && !sh_pair_inside(&view.pair, (ShMove){0}, RUBBING);
    sh_view_close(&view);
    return status;
}

/* A sprite that walks down a slope clips the corners of its staircase, which a shift avoids. */
static SpritehitStatus only_rubs(const ShSlide *slide, const ShView *view, bool *rubs) {
    SpritehitStatus status = passes_narrowly(slide->before, slide->query, rubs);
    if (*rubs)
        status = passes_narrowly(slide->after, slide->query, rubs);
    bool avoided = false;
    for (int way = 0; *rubs && !avoided && way < 4; way++)
        avoided = fails_at(view, slide->query, (ShMove){sh_direction(90 * way), slide->by}) ==
                  SH_NO_CONTACT;
    *rubs = avoided;
    return status;
}

SpritehitStatus sh_slide_failure(const ShSlide *slide, double *time) {
    const SpritehitQuery *query = slide->query;
    ShExtent reach = sh_extent_grow(sh_extent_join((ShExtent){0}, sh_extent_at(slide->by)),
                                    query->clearance + 2);
    ShView view;
    SpritehitStatus status = sh_view_open(&view, &slide->before[0], &slide->before[1],
                                          query->method, reach, query->inside);
    *time = fails_at(&view, query, (ShMove){.slide = slide->by});
    bool rubs = false;
    if (!status && *time < SH_NO_CONTACT)
        status = only_rubs(slide, &view, &rubs);
    *time = rubs ? SH_NO_CONTACT : *time;
    sh_view_close(&view);
    return status;
}

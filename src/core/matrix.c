#include "core/matrix.h"

#include <float.h>

SpritehitMatrix sh_compose_linear(const SpritehitMatrix *outer, const SpritehitMatrix *inner) {
    SpritehitMatrix linear = {outer->a, outer->b, outer->c, outer->d, 0, 0};
    SpritehitVector x = sh_transform(&linear, (SpritehitVector){inner->a, inner->b});
    SpritehitVector y = sh_transform(&linear, (SpritehitVector){inner->c, inner->d});
    SpritehitVector at = sh_transform(&linear, (SpritehitVector){inner->e, inner->f});
    return (SpritehitMatrix){x.x, x.y, y.x, y.y, at.x, at.y};
}

ShExtent sh_transform_extent(const SpritehitMatrix *m, ShExtent extent) {
    double w = extent.x1 - extent.x0;
    double h = extent.y1 - extent.y0;
    ShExtent none = {0};
    ShExtent across = sh_extent_join(none, sh_extent_at((SpritehitVector){m->a * w, m->b * w}));
    ShExtent down = sh_extent_join(none, sh_extent_at((SpritehitVector){m->c * h, m->d * h}));
    return sh_extent_add(sh_extent_at(sh_transform(m, (SpritehitVector){extent.x0, extent.y0})),
                         sh_extent_add(across, down));
}

bool sh_invert(const SpritehitMatrix *m, SpritehitMatrix *inverse) {
    double determinant = m->a * m->d - m->b * m->c;
    if (fabs(determinant) <= 4 * DBL_EPSILON * (fabs(m->a * m->d) + fabs(m->b * m->c)))
        return false;
    *inverse = (SpritehitMatrix){
        m->d / determinant, -m->b / determinant, -m->c / determinant, m->a / determinant, 0, 0};
    return isfinite(inverse->a + inverse->b + inverse->c + inverse->d);
}

SpritehitVector sh_direction(double degrees) {
    if (degrees == 0)
        return (SpritehitVector){1, 0};
    int quarters;
    double radians = remquo(degrees, 90, &quarters) * (SH_PI / 180);
    SpritehitVector direction = {cos(radians), sin(radians)};
    for (quarters &= 3; quarters; quarters--)
        direction = sh_normal(direction);
    return direction;
}

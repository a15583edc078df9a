/* A game's use of libspritehit: a turned ring, and a bullet that is too fast to be seen
 * hitting it. */
#include <spritehit/spritehit.h>

#include <stdio.h>

enum { SIDE = 32 };

/* A game would pass the pixels of a texture that it has loaded. */
static SpritehitMask *ring_mask(void) {
    static uint8_t rgba[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            int out = (x - 16) * (x - 16) + (y - 16) * (y - 16);
            rgba[y][x][3] = out > 12 * 12 && out < 15 * 15 ? 255 : 0;
        }
    }
    return spritehit_mask_from_rgba(&rgba[0][0][0], SIDE, SIDE, sizeof rgba[0], 0);
}

static SpritehitStatus place(SpritehitFigure figure, double x, double y, double degrees,
                             SpritehitMover *mover) {
    SpritehitPlacement placement = spritehit_default_placement(&figure);
    placement.origin.x = placement.origin.y = 0.5;
    placement.position.x = x;
    placement.position.y = y;
    placement.rotate = degrees;
    mover->motion = spritehit_default_motion();
    return spritehit_place(&figure, &placement, &mover->sprite);
}

static SpritehitStatus shoot(const SpritehitMask *mask) {
    SpritehitMover ring;
    SpritehitMover bullet;
    SpritehitStatus status = place(spritehit_mask_figure(mask), 100, 50, 30, &ring);
    if (status || (status = place(spritehit_rect_figure(2, 2), 0, 50, 0, &bullet)))
        return status;
    bullet.motion.velocity.x = 50;
    SpritehitQuery query = {SPRITEHIT_BY_AUTO, true, false, 0, false, false};
    SpritehitTimeline timeline = {4, false};
    SpritehitEncounter met;
    status = spritehit_check_motion(&bullet, &ring, &query, timeline, &met);
    if (!status && met.result.collide)
        printf("the bullet hits at step %.1f\n", met.contact);
    return status;
}

int main(void) {
    SpritehitMask *mask = ring_mask();
    if (!mask)
        return 1;
    printf("two rings 20 pixels apart: %s\n",
           spritehit_masks_overlap(mask, mask, 20, 0) ? "hit" : "clear");
    SpritehitStatus status = shoot(mask);
    if (status)
        fprintf(stderr, "%s\n", spritehit_status_message(status));
    spritehit_mask_free(mask);
    return status != SPRITEHIT_OK;
}

/* A sprite of a record: in fields, in words, and at a moment of its motion. */
#pragma once

#include "base/phrases.h"
#include "record/record.h"

void add_frame(Values *values, Field field, const ReportedSprite *sprite);
/* Its frame and what it is about are the two fields after its name. */
void add_sprite(Values *values, Field name, const ReportedSprite *sprite);

/* Its name, frame, and what helps to find it. `line` is the one that has been given already. */
void say_sprite(Bytes *text, const ReportedSprite *sprite, long line);
/* The same, but a part of a thing goes by the name of the thing. */
void say_thing(Bytes *text, const ReportedSprite *sprite, long line);
void say_sprite_briefly(Bytes *text, const ReportedSprite *sprite);

/* As a designer would call it. */
void say_title(Bytes *text, const ReportedSprite *sprite);
/* A cell for where the editor has it, if that is known. */
void say_found_at(Bytes *text, const Record *record, const ReportedSprite *sprite);

/* The pixels of its box, or those that it reaches into if it is too thin to have any. */
SpritehitRect reported_box(const ReportedSprite *sprite);
/* The rectangle round what it covers, or its box if it covers nothing. */
SpritehitRect visible_area(const SpritehitSprite *sprite);
/* Where the mark of a record belongs that is about an area, or else about its first sprite. */
SpritehitRect locate_first_sprite(const Record *record);
/* The area with enough of its level round it to tell the place by. */
SpritehitRect with_surroundings(SpritehitRect area);

/* False when it does not exist then. */
bool sprite_at(const SpritehitMover *mover, double time, SpritehitSprite *sprite);

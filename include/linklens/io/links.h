/* From the links as a file lists them to a Network. */
#ifndef LINKLENS_IO_LINKS_H
#define LINKLENS_IO_LINKS_H

#include "linklens/io/reading.h"

/* Appends to the dataset's network. NAN is a link without a weight. */
bool links_add(const Reading *reading, uint32_t from, uint32_t to, double weight);

typedef enum { DIRECTIONS_NONE, DIRECTIONS_POSSIBLE, DIRECTIONS_GIVEN } Directions;

/* Once the dataset has its names: drops loops, merges repeats, settles directions, and notes it. */
bool links_finish(const Reading *reading, Directions directions);

#endif

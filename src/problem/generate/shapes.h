/* The graphs and trees of `--shape`, before their vertices have labels. */
#ifndef PROBLEM_GENERATE_SHAPES_H
#define PROBLEM_GENERATE_SHAPES_H

#include "problem/generate/choices.h"

/* A vertex's parent in a tree of this shape, which is not SHAPE_RANDOM. The root is 0. */
uint64_t parent_in(enum shape shape, uint64_t vertex, uint64_t nvertices, struct random *random);

/*
 * Appends up to `count` different edges, as pairs of vertices from 0; the shape's own come first.
 * They lead to higher vertices, unless they may make cycles. False for lack of memory.
 */
bool shape_edges(enum shape shape, uint64_t nvertices, uint64_t count, bool may_cycle,
                 struct random *random, struct buffer *pairs);

#endif

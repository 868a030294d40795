/* A graph game in Graphviz's language. It holds only numbers, never a user's text. */
#ifndef OUTPUT_DOT_H
#define OUTPUT_DOT_H

#include <stdio.h>

#include "games/graph/graph.h"

/* Each vertex with its value; winning edges, those to a value of 0, stand out. */
bool dot_write(FILE *stream, const struct graph *graph, struct range range, grundy_error *error);

/* How much dot_write would write. */
void dot_measure(const struct graph *graph, struct range range, size_t *nvertices, size_t *nedges);

#endif

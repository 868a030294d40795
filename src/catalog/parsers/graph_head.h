/* What the head of a graph file says: which columns are the ends, or that it is another format. */
#ifndef CATALOG_PARSERS_GRAPH_HEAD_H
#define CATALOG_PARSERS_GRAPH_HEAD_H

#include "text/head/head.h"

/* For an edge list, and for one whose third column is not read. */
void graph_pick_ends(struct table *table);
void graph_pick_weighted(struct table *table);

/* Refuses other formats by name, and lets a row be a lone vertex. */
bool graph_screen(const struct head *head, struct cursor *cursor, grundy_error *error);
bool graph_screen_weighted(const struct head *head, struct cursor *cursor, grundy_error *error);

/* Of all that the file holds, if it has no counts. */
struct graph_size {
    uint64_t nvertices, nedges, nlines;
};

/* Refuses first lines that could be counts, such as N M. */
bool graph_check_counts(const struct head *head, struct graph_size size, grundy_error *error);

#endif

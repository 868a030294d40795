/* Graphs in Graphviz's language. Of a user's text they hold only names, which need no escape. */
#ifndef REPORTS_DOT_H
#define REPORTS_DOT_H

#include "output/sink.h"

struct dot_size {
    size_t nvertices, nedges;
};

/* Each component with its value; winning edges, those to a value of 0, stand out. */
bool dot_write(struct sink *sink, struct game *game, struct range range, grundy_error *error);

/* How much dot_write would write. */
bool dot_measure(struct game *game, struct range range, struct dot_size *size, grundy_error *error);

/* Without the dead state, and with one edge for all the letters between two states. */
bool dot_write_automaton(struct sink *sink, const struct game *game,
                         const struct proved_automaton *proved, grundy_error *error);

#endif

/* For generate.c, which walks and draws again, and draw_field.c, which draws. */
#ifndef PROBLEM_GENERATE_GENERATOR_H
#define PROBLEM_GENERATE_GENERATOR_H

#include "output/sink.h"
#include "problem/bounds.h"
#include "problem/generate/choices.h"
#include "problem/rehearsal.h"

/* Where a variable's numbers came from, and what else they could have been. */
struct origin {
    size_t choice; /* the first, or NO_CHOICE */
    struct interval interval;
};

enum { ORDER_RISING, ORDER_FALLING }; /* any other order of vertices is a key to shuffle by */

struct generator {
    struct run run;
    const struct settings *settings;
    struct subtask subtask;
    struct chooser chooser;
    struct game_state state;
    struct rehearsal rehearsal;
    struct buffer text, digits;
    struct buffer *extents; /* or NULL */
    struct sink *sink;      /* or NULL */

    struct origin origins[MAX_NAMES];
    struct buffer put_origins; /* for each number of the position */
    int128 *sums;              /* by field */
    uint64_t rounds_ahead;     /* about how often the present statement will be reached again */
    uint64_t nanswers, npatched_answers; /* each is patched once for each draw */

    /* Under overrides: */
    bool streams; /* see positions.h */
    uint64_t nstreams;
    size_t count_end; /* in `text`, of the count that --size will decide; or 0 */
    unsigned vertices_slot, edges_slot;
    uint64_t nedges_left, nrounds_left; /* where the vertices share --edges */

    uint64_t vertex_order;
    struct hash_table edges;
    uint64_t npairs; /* of vertices, when an edge has just been refused; else 0 */

    bool is_unmet; /* the failure is that of a draw, and another might do */
    struct {
        struct place place;
        const char *what; /* NULL if the error says it */
        bool is_of_total; /* which earlier lines have most often used up */
    } unmet;
    size_t patched; /* the least choice that was changed so that the draw will do, or NO_CHOICE */
    uint64_t nwasted, max_wasted; /* work on draws that did not, counted in choices */
    uint64_t nflushed_choices, nflushes;
    const struct statement *done_until; /* the last condition that a read has run, or NULL */
    size_t until_counter;
    unsigned depth;
    struct snapshot *snapshots; /* by depth */
};

static inline uint64_t count_vertices(const struct generator *generator)
{
    return (uint64_t)generator->run.scope.values[generator->vertices_slot].number;
}

bool fail_unmet(struct generator *generator, struct place place, const char *what);

step_fn draw_line;

/* Where no choice is played back, a list of edges is one sample of the pairs of vertices. */
bool draws_edges_at_once(const struct generator *generator, const struct statement *loop);
bool draw_edges(struct generator *generator, const struct statement *loop, uint64_t count);

/* As bounds_of, but within what the graph allows. */
bool generator_bounds(struct generator *generator, const struct field *field,
                      struct bounds *bounds);

/* The choice that a count follows, or NO_CHOICE. */
size_t counter_of(const struct generator *generator, const struct expression *count);
bool note_extent(struct generator *generator, size_t counter, size_t start, size_t end);

#endif

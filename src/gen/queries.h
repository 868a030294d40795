/* Writes random queries as text, on all threads and in order. */
#ifndef GEN_QUERIES_H
#define GEN_QUERIES_H

#include "gen/random_query.h"
#include "output/sink.h"

struct query_writer {
    struct query_source source;
    enum { NO_COUNT, COUNT_ON_OWN_LINE, COUNT_ON_SAME_LINE } count_style;
    bool crlf;
    unsigned threads;
    struct sink *sink;
    struct buffer components; /* to draw from, if the game lists them */
};

/* The most queries that fit in `nbytes`, a line for their number included if `with_total`. */
bool queries_fitting(const struct query_writer *writer, uint64_t nbytes, bool with_total,
                     uint64_t *nqueries, grundy_error *error);

/* Fails where queries_write would for want of an outcome, but writes nothing. */
bool queries_rehearse(const struct query_writer *writer, uint64_t nqueries, grundy_error *error);

/* The most heaps that the first query can have in `nbytes`; nearly so if it is steered. */
bool queries_heaps_fitting(const struct query_writer *writer, uint64_t nbytes, uint64_t *nheaps,
                           grundy_error *error);

bool queries_write(const struct query_writer *writer, uint64_t nqueries, grundy_error *error);

/* A line of numbers that are not a query. */
bool queries_write_line(const struct query_writer *writer, const uint64_t *numbers, size_t count,
                        grundy_error *error);

#endif

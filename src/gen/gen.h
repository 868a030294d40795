/* Query files from a seed. The same request gives the same bytes in every release. */
#ifndef GEN_GEN_H
#define GEN_GEN_H

#include "api/catalog.h"
#include "gen/queries.h"

/* An option that may be left out. A single number is a range of one. */
struct choice {
    bool given;
    struct range range;
};

struct gen_request {
    struct choice queries, size_nbytes, values, digits, heaps, losing_ppb, seed;
    struct choice cases, set_size, amounts, vertices, edges; /* for the judges' formats */
    bool crlf;
};

static inline struct range chosen(struct choice choice, uint64_t low, uint64_t high)
{
    return choice.given ? choice.range : (struct range){low, high};
}

static inline uint64_t chosen_number(struct choice choice, uint64_t otherwise)
{
    return chosen(choice, otherwise, otherwise).low;
}

bool gen_file(const struct grundy_game *game, const struct gen_request *request,
              const struct settings *settings, struct sink *sink, grundy_error *error);

bool gen_judge(const struct judge *judge, const struct gen_request *request,
               const struct settings *settings, struct random random, struct sink *sink,
               grundy_error *error);

/* Sets up all of a writer but its count style. The caller frees its vertices. */
bool gen_prepare(struct query_writer *writer, struct game *game, const struct gen_request *request,
                 struct random random, struct sink *sink, grundy_error *error);

/* How many queries --queries or --size asks for. `size_nbytes` is this part's share of --size. */
bool gen_count_queries(const struct query_writer *writer, const struct gen_request *request,
                       uint64_t size_nbytes, bool with_total, uint64_t *nqueries,
                       grundy_error *error);

#endif

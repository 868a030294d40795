/* Query files from a seed. The same request gives the same bytes in every release. */
#ifndef GEN_GEN_H
#define GEN_GEN_H

#include "gen/queries.h"

static inline struct random gen_random(const struct gen_request *request)
{
    return random_branch((struct random){chosen_number(request->seed, 1)}, 0);
}

bool gen_check_request(const struct gen_request *request, grundy_error *error);

/* A file of queries on one game. */
bool gen_query_file(struct game *game, struct gen_request request, enum layout_kind kind,
                    struct sink *sink, grundy_error *error);

/* Sets up all of a writer but its count style. The caller frees its components. */
bool gen_prepare(struct query_writer *writer, struct game *game, const struct gen_request *request,
                 struct random random, struct sink *sink, grundy_error *error);

/* How many queries --queries or --size asks for. `size_nbytes` is this part's share of --size. */
bool gen_count_queries(const struct query_writer *writer, const struct gen_request *request,
                       uint64_t size_nbytes, bool with_total, uint64_t *nqueries,
                       grundy_error *error);

#endif

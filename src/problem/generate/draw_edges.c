/* The edges that --edges counts. */
#include <stdlib.h>

#include "games/graph/graph.h"
#include "problem/generate/generator.h"
#include "problem/generate/overrides.h"

/*
 * The pairs are numbered as chords of a circle, the shortest first. They make no cycle, so the game
 * needs them only for --losing.
 */
static bool draw_edge(struct generator *generator, struct graph *graph, uint64_t pair)
{
    const uint64_t nvertices = count_vertices(generator);
    const uint64_t start = pair % nvertices;
    const uint64_t end = start + 1 + pair / nvertices;
    const int64_t ends[] = {
        (int64_t)(graph->implied.low + start),
        (int64_t)(graph->implied.low + end - (end < nvertices ? 0 : nvertices))};
    const bool is_forward = precedes(generator, ends[0], ends[1]);
    const int64_t from = ends[!is_forward];
    const int64_t to = ends[is_forward];
    return write_number(generator, (struct long_number){.small = from}, ' ') &&
           write_number(generator, (struct long_number){.small = to}, '\n') &&
           (!generator->settings->gen.losing_ppb.given ||
            graph_add_edge(graph, (uint64_t)from, (uint64_t)to, generator->run.scope.error));
}

bool draws_edges_at_once(const struct generator *generator, const struct statement *loop)
{
    return generator->streams && shortcuts_of(&generator->run, loop)->lists_edges &&
           !may_cycle(generator);
}

bool draw_edges(struct generator *generator, const struct statement *loop, uint64_t count)
{
    if (count == 0)
        return true;
    if (!check_size(generator, loop->body->fields, saturating_multiply(count, 3 * sizeof count)))
        return false;
    struct range all = {0, most_edges(count_vertices(generator)) - 1};
    uint64_t *pairs = malloc(count * sizeof *pairs);
    bool drawn = (pairs && random_distinct(&generator->chooser.random, all, count, pairs)) ||
                 fail_memory(generator->run.scope.error);
    for (uint64_t i = 0; pairs && drawn && i < count; i++)
        drawn = run_note_part(&generator->run, CHOICE_STEPS) &&
                draw_edge(generator, (struct graph *)generator->state.game, pairs[i]);
    free(pairs);
    return drawn;
}

void share_edges(struct generator *generator)
{
    struct range range = generator->settings->gen.edges.range;
    struct interval edges = {(int64_t)range.low,
                             (int64_t)smaller(range.high, most_edges(count_vertices(generator)))};
    generator->nedges_left = (uint64_t)choose_number(&generator->chooser, edges,
                                                     fill_of(generator, generator->edges_slot));
}

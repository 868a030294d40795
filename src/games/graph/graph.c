#include <inttypes.h>
#include <stdlib.h>

#include "games/allocate.h"
#include "games/graph/graph.h"
#include "games/graph/solving.h"

static size_t look_up(const struct game *game, enum need need, const uint64_t *tokens, size_t count,
                      uint64_t *xors)
{
    (void)need;
    const struct graph *graph = (const struct graph *)game;
    uint64_t sum = xors[0];
    for (size_t i = 0; i < count; i++) {
        uint32_t index = graph_index(graph, tokens[i]);
        if (index != NO_VERTEX)
            sum ^= graph->values[index];
        else if (tokens[i] < graph->implied.low || tokens[i] > graph->implied.high)
            return i;
        xors[i + 1] = sum;
    }
    return count;
}

static bool fail_unknown(const uint64_t *token, grundy_error *error)
{
    if (!token)
        return fail(error, GRUNDY_BAD_INPUT, "this is no vertex; vertex numbers are below 2^64");
    return fail(error, GRUNDY_BAD_INPUT,
                "the graph has no vertex %" PRIu64 "; correct the token, or add the vertex",
                *token);
}

static bool extend(struct game *game, enum need need, const uint64_t *token, grundy_error *error)
{
    (void)game, (void)need;
    return fail_unknown(token, error);
}

static bool describe(const struct game *game, struct buffer *text)
{
    const struct graph *graph = (const struct graph *)game;
    return buffer_printf(
        text, "Move one token along one edge of a graph with %zu vertices and %zu edges.",
        graph->nvertices, graph->nedges);
}

static void destroy(struct game *game)
{
    struct graph *graph = (struct graph *)game;
    hash_table_free(&graph->hashed);
    buffer_free(&graph->edges);
    buffer_free(&graph->value_store);
    free(graph->rounds);
    lazy_index_drop(&graph->successors);
    lazy_index_drop(&graph->sorted);
}

static bool list_vertices(const struct game *game, struct range range, struct buffer *list)
{
    const struct graph *graph = (const struct graph *)game;
    for (uint32_t vertex = 0; vertex < graph->nindices; vertex++) {
        uint64_t label = graph_label(graph, vertex);
        if (graph->values[vertex] != NO_VERTEX && label >= range.low && label <= range.high &&
            !buffer_push(list, label))
            return false;
    }
    if (graph->is_hashed && list->nbytes)
        qsort(list->bytes, buffer_count(list), sizeof(uint64_t), compare_numbers);
    return true;
}

static bool explain(struct play play, struct buffer *text)
{
    return buffer_printf(text, "move token %zu to vertex %" PRIu64, play.component + 1,
                         play.move.choice);
}

static bool apply(const struct game *game, struct play play, uint64_t *tokens)
{
    (void)game;
    tokens[play.component] = play.move.choice;
    return true;
}

static bool each_option(const struct game *game, const uint64_t *token, size_t count,
                        struct play_visitor visitor, grundy_error *error)
{
    if (!game_peek(game, NEED_VALUE, token, &(uint64_t){0}))
        return fail_unknown(token, error);
    struct buffer list = {0};
    bool listed = graph_list_successors(game, *token, &list) || fail_memory(error);
    const uint64_t *options = buffer_numbers(&list);
    if (list.nbytes)
        qsort(list.bytes, buffer_count(&list), sizeof *options, compare_numbers);
    for (size_t i = 0; listed && i < buffer_count(&list); i++)
        if ((i == 0 || options[i] != options[i - 1]) &&
            !visit_play(visitor, (struct play){0, {options[i], 0}, token, options + i, count}))
            break;
    buffer_free(&list);
    return listed;
}

static const struct notation notation = {spell_by_index, read_by_index, explain, .apply = apply};

static const struct game_class graph_class = {
    .notation = &notation,
    .has_draws = true,
    .look_up = look_up,
    .extend = extend,
    .find_move = graph_find_move,
    .describe = describe,
    .each_option = each_option,
    .list_components = list_vertices,
    .list_options = graph_list_successors,
    .destroy = destroy,
};

struct graph *graph_open(const struct settings *settings, grundy_error *error)
{
    struct graph *graph = game_allocate(sizeof *graph, &graph_class, settings, error);
    static const char *const columns[] = {"vertex"};
    if (!graph)
        return NULL;
    graph->game.columns = columns;
    if (settings->draws)
        graph->game.whole_rule = &draws_rule;
    graph->implied = (struct range){1, 0};
    return graph;
}

void graph_clear(struct graph *graph)
{
    if (graph->is_hashed)
        hash_table_free(&graph->hashed);
    lazy_index_drop(&graph->successors);
    lazy_index_drop(&graph->sorted);
    lazy_index_drop(&graph->game.move_memo);
    store_free(&graph->game.searched);
    graph->implied = (struct range){1, 0};
    graph->is_hashed = false;
    graph->edges.nbytes = graph->nindices = graph->nvertices = graph->nedges = 0;
}

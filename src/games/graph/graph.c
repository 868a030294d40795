#include "games/graph/graph.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/arithmetic.h"

static size_t look_up(const struct game *game, enum need need, const uint64_t *tokens, size_t count,
                      uint64_t *xors)
{
    (void)need;
    const struct graph *graph = (const struct graph *)game;
    uint64_t sum = xors[0];
    for (size_t i = 0; i < count; i++) {
        uint32_t index = vertex_index(&graph->vertices, tokens[i]);
        if (index != NO_VERTEX)
            sum ^= graph->values[index];
        else if (tokens[i] < graph->implied.low || tokens[i] > graph->implied.high)
            return i;
        xors[i + 1] = sum;
    }
    return count;
}

static bool extend(struct game *game, enum need need, const uint64_t *token, grundy_error *error)
{
    (void)game, (void)need;
    if (!token)
        return fail(error, GRUNDY_BAD_INPUT, "this is no vertex; vertex numbers are below 2^64");
    return fail(error, GRUNDY_BAD_INPUT,
                "the graph has no vertex %" PRIu64 "; correct the token, or add the vertex",
                *token);
}

static bool find_move(const struct game *game, enum need need, const uint64_t *token,
                      uint64_t target, struct move *move)
{
    (void)need;
    const struct graph *graph = (const struct graph *)game;
    uint32_t from = vertex_index(&graph->vertices, *token);
    if (from == NO_VERTEX)
        return false;
    bool found = false;
    uint64_t least = UINT64_MAX;
    for (uint32_t edge = graph->first_edge[from]; edge < graph->first_edge[from + 1]; edge++) {
        uint32_t to = graph->successors[edge];
        uint64_t label = buffer_numbers(&graph->vertices.labels)[to];
        if (graph->values[to] == target && label >= move->choice) {
            least = smaller(least, label);
            found = true;
        }
    }
    move->choice = least;
    return found;
}

static bool describe(const struct game *game, struct buffer *text)
{
    const struct graph *graph = (const struct graph *)game;
    return buffer_printf(
        text, "Move one token along one edge of a graph with %zu vertices and %zu edges.",
        buffer_count(&graph->vertices.labels), graph->nedges);
}

static void destroy(struct game *game)
{
    struct graph *graph = (struct graph *)game;
    vertex_set_free(&graph->vertices);
    buffer_free(&graph->edges);
    free(graph->first_edge);
    free(graph->successors);
    free(graph->values);
}

static bool list_vertices(const struct game *game, struct range range, struct buffer *list)
{
    const struct buffer *all = &((const struct graph *)game)->vertices.labels;
    const uint64_t *labels = buffer_numbers(all);
    for (size_t i = 0; i < buffer_count(all); i++)
        if (labels[i] >= range.low && labels[i] <= range.high && !buffer_push(list, labels[i]))
            return false;
    if (list->nbytes)
        qsort(list->bytes, buffer_count(list), sizeof *labels, compare_numbers);
    return true;
}

static bool list_successors(const struct game *game, uint64_t vertex, struct buffer *list)
{
    const struct graph *graph = (const struct graph *)game;
    uint32_t from = vertex_index(&graph->vertices, vertex);
    for (uint32_t edge = graph->first_edge[from]; edge < graph->first_edge[from + 1]; edge++)
        if (!buffer_push(list, buffer_numbers(&graph->vertices.labels)[graph->successors[edge]]))
            return false;
    return true;
}

static bool explain(struct play play, struct buffer *text)
{
    return buffer_printf(text, "move token %zu to vertex %" PRIu64, play.component + 1,
                         play.move.choice);
}

static const struct notation notation = {spell_by_index, read_by_index, explain, false};

static const struct game_class graph_class = {
    .notation = &notation,
    .look_up = look_up,
    .extend = extend,
    .find_move = find_move,
    .describe = describe,
    .list_components = list_vertices,
    .list_options = list_successors,
    .destroy = destroy,
};

struct graph *graph_open(const struct settings *settings, grundy_error *error)
{
    struct graph *graph = game_allocate(sizeof *graph, &graph_class, settings, error);
    static const char *const columns[] = {"vertex"};
    if (!graph)
        return NULL;
    graph->game.columns = columns;
    graph->implied = (struct range){1, 0};
    return graph;
}

static bool add_vertex(struct graph *graph, uint64_t vertex, uint32_t *index, grundy_error *error)
{
    *index = vertex_set_add(&graph->vertices, vertex);
    if (*index == NO_VERTEX)
        return fail_memory(error);
    return (*index < MAX_GRAPH_ITEMS && graph->nedges < MAX_GRAPH_ITEMS) ||
           fail(error, GRUNDY_OUT_OF_REACH,
                "a graph may have at most %d vertices and as many edges", MAX_GRAPH_ITEMS);
}

bool graph_add_vertex(struct graph *graph, uint64_t vertex, grundy_error *error)
{
    uint32_t index = 0;
    return add_vertex(graph, vertex, &index, error);
}

bool graph_add_edge(struct graph *graph, uint64_t from, uint64_t to, grundy_error *error)
{
    uint32_t ends[2];
    if (!add_vertex(graph, from, &ends[0], error) || !add_vertex(graph, to, &ends[1], error))
        return false;
    graph->nedges++;
    return buffer_append(&graph->edges, ends, sizeof ends) || fail_memory(error);
}

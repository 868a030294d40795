/* A line `FROM TO` per edge, or a lone vertex. */
#include "games/graph/graph.h"
#include "rules/parsers.h"
#include "rules/rule_file.h"

/* The line `N M` itself adds one edge, and at most two vertices. */
static bool could_be_header(const struct graph *graph, const uint64_t *first_line)
{
    return graph->nedges > 1 && first_line[1] == graph->nedges - 1 &&
           buffer_count(&graph->vertices.labels) <= saturating_add(first_line[0], 2);
}

static bool read_edges(struct cursor *cursor, void *rules, grundy_error *error)
{
    static const char too_many[] = "a line has FROM TO, or a lone vertex; for a file that starts "
                                   "with N M K, use judge:dag";
    struct graph *graph = rules;
    uint64_t first_line[2] = {0};
    struct token line[2];
    size_t count = 0;
    while (rule_file_line(cursor, line, 2, &count, too_many, error)) {
        if (count == 0 && graph->vertices.labels.nbytes == 0)
            return fail_at(
                error, lexer_place(&cursor->lexer),
                "there are no vertices; they must be numbers, with an edge per line like 1 2");
        if (count == 0) {
            if (could_be_header(graph, first_line))
                observer_note(
                    &cursor->observer,
                    "warning: %s: the first line could be an `N M` header, but it is read "
                    "as an edge; remove it if it is one, or see judge:dag",
                    cursor->reader.source.name);
            return true;
        }
        for (size_t i = 0; i < count && graph->vertices.labels.nbytes == 0; i++)
            first_line[i] = line[i].number;
        if (!(count == 1 ? graph_add_vertex(graph, line[0].number, error)
                         : graph_add_edge(graph, line[0].number, line[1].number, error)))
            return false;
    }
    return false;
}

struct game *open_graph(const char *path, const struct settings *settings, grundy_error *error)
{
    static const char *const ends[] = {"from|source", "to|target"};
    struct graph *graph = graph_open(settings, error);
    if (!graph)
        return NULL;
    if (!rule_file_read(path, (struct syntax){.columns = {ends, 2}}, settings, read_edges, graph,
                        error) ||
        !graph_solve(graph, error)) {
        game_close(&graph->game);
        return NULL;
    }
    return &graph->game;
}

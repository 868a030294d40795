/* Graph files: a line per edge, or a line per vertex with its successors. */
#include "games/graph/graph.h"
#include "rules/graph_head.h"
#include "rules/parsers.h"
#include "rules/rule_file.h"

/* Do the first lines hold N, M or both? Read as data, they add at most an edge and two vertices. */
static bool may_begin_with_counts(const struct graph *graph, const struct head *head)
{
    uint64_t n = 0;
    uint64_t m = 0;
    if (head->nrows < 2 || head->table.names_pick || head->table.has_labels)
        return false;
    struct cells first = cells_of(head_text(&head->rows[0]));
    struct cells second = cells_of(head_text(&head->rows[1]));
    if (!cell_value(cells_at(first, 0), &n))
        return false;
    uint64_t most = saturating_add(n, 2);
    if (cell_value(cells_at(first, 1), &m))
        return graph->nedges > 1 && m == graph->nedges - 1 && graph_count_vertices(graph) <= most;
    if (cells_count_filled(second) == 1)
        return cell_value(cells_at(second, 0), &m) && m == graph->nedges && m > 0;
    return n == graph->nedges || graph_count_vertices(graph) <= most;
}

static bool has_vertices(const struct graph *graph, const struct cursor *cursor,
                         grundy_error *error)
{
    return !graph_is_empty(graph) ||
           fail_at(error, lexer_place(&cursor->lexer),
                   "there are no vertices; they must be numbers, with an edge per line like 1 2");
}

static void note_doubts(const struct graph *graph, const struct cursor *cursor,
                        const struct head *head, bool lists_edges)
{
    if (may_begin_with_counts(graph, head))
        observer_note(
            &cursor->observer,
            "warning: %s: the first lines could be counts such as `N M`, but they are read "
            "as edges and vertices; remove them if they are counts, or see judge:dag",
            cursor->reader.source.name);
    else if (lists_edges && !head->table.names_pick && doubts_column_counts_up(head))
        observer_note(&cursor->observer,
                      "%s: the first column counts up by one, and is read as where each edge "
                      "begins; remove it if it only numbers the lines",
                      cursor->reader.source.name);
}

static bool read_lines(struct cursor *cursor, const struct head *head, struct graph *graph,
                       bool lists_edges, grundy_error *error)
{
    struct token token;
    uint64_t from = 0;
    for (uint64_t count = 0; cursor_next_exact(cursor, &token, error);) {
        if (token.kind == TOKEN_END) {
            note_doubts(graph, cursor, head, lists_edges);
            return has_vertices(graph, cursor, error);
        }
        count = token.kind == TOKEN_NUMBER ? count + 1 : 0;
        if (count == 3 && lists_edges)
            return fail_at(error, token.place,
                           "a third number could be a weight or another successor; say which with "
                           "weighted:FILE or adjacency:FILE, or for a file that starts with N M K, "
                           "use judge:dag");
        from = count == 1 ? token.number : from;
        if (count > 0 && !(count == 1 ? graph_add_vertex(graph, from, error)
                                      : graph_add_edge(graph, from, token.number, error)))
            return false;
    }
    return false;
}

static bool read_edges(struct cursor *cursor, const struct head *head, void *graph,
                       grundy_error *error)
{
    return read_lines(cursor, head, graph, true, error);
}

static bool read_successors(struct cursor *cursor, const struct head *head, void *graph,
                            grundy_error *error)
{
    return read_lines(cursor, head, graph, false, error);
}

static struct game *open_as(const struct rule_format *format, const char *path,
                            const struct settings *settings, grundy_error *error)
{
    struct graph *graph = graph_open(settings, error);
    if (!graph)
        return NULL;
    if (!rule_file_read(path, format, settings, graph, error) || !graph_solve(graph, error)) {
        game_close(&graph->game);
        return NULL;
    }
    return &graph->game;
}

struct game *open_graph(const char *path, const struct settings *settings, grundy_error *error)
{
    static const struct rule_format format = {
        {.percent_comments = true, .braces = true}, graph_pick_ends, graph_screen, read_edges};
    return open_as(&format, path, settings, error);
}

struct game *open_weighted(const char *path, const struct settings *settings, grundy_error *error)
{
    static const struct rule_format format = {{.percent_comments = true, .braces = true},
                                              graph_pick_weighted,
                                              graph_screen_weighted,
                                              read_edges};
    return open_as(&format, path, settings, error);
}

struct game *open_adjacency(const char *path, const struct settings *settings, grundy_error *error)
{
    static const struct rule_format format = {
        {.percent_comments = true}, NULL, graph_screen, read_successors};
    return open_as(&format, path, settings, error);
}

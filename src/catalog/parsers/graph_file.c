/* Graph files: a line per edge, or a line per vertex with its successors. */
#include "catalog/parsers/graph_head.h"
#include "catalog/parsers/parsers.h"
#include "catalog/parsers/rule_file.h"
#include "games/graph/graph.h"

static bool has_vertices(const struct graph *graph, const struct cursor *cursor,
                         grundy_error *error)
{
    return !graph_is_empty(graph) ||
           fail_at(error, lexer_place(&cursor->lexer),
                   "there are no vertices; they must be numbers, with an edge per line like 1 2");
}

struct graph_reader {
    struct graph *graph;
    bool lists_edges;
    uint64_t nlines;
    uint64_t from, count; /* the open line's first number, and how many it has had */
};

static bool add_to_line(struct graph_reader *reader, const uint64_t *numbers, size_t count,
                        grundy_error *error)
{
    bool begins = reader->count == 0 && count > 0;
    reader->from = begins ? *numbers : reader->from;
    reader->count += count;
    return graph_add_successors(reader->graph, reader->from, numbers + begins, count - begins,
                                error);
}

static bool end_line(struct graph_reader *reader, grundy_error *error)
{
    bool is_lone = reader->count == 1;
    reader->nlines += reader->count > 0;
    reader->count = 0;
    return !is_lone || graph_add_vertex(reader->graph, reader->from, error);
}

static bool has_only_pairs(const struct span *span)
{
    uint32_t misfits = 0;
    for (uint32_t i = 0; i < span->nlines; i++)
        misfits |= span->line_ends[i] - span->line_ends[0] - 2 * i;
    return !misfits;
}

static bool has_long_line(const struct graph_reader *reader, const struct span *span)
{
    uint64_t longest = reader->count + (span->nlines ? span->line_ends[0] : span->count);
    for (size_t i = 1; i < span->nlines; i++)
        longest = larger(longest, span->line_ends[i] - span->line_ends[i - 1]);
    return longest > 2 || (span->nlines && span->count - span->line_ends[span->nlines - 1] > 2);
}

static bool add_span(struct graph_reader *reader, const struct span *span, grundy_error *error)
{
    size_t nlines = has_only_pairs(span) ? smaller(span->nlines, 1) : span->nlines;
    size_t done = 0;
    for (size_t i = 0; i < nlines; done = span->line_ends[i++])
        if (!add_to_line(reader, span->numbers + done, span->line_ends[i] - done, error) ||
            !end_line(reader, error))
            return false;
    size_t nedges = span->nlines - nlines;
    reader->nlines += nedges;
    return graph_add_edges(reader->graph, span->numbers + done, nedges, error) &&
           add_to_line(reader, span->numbers + done + 2 * nedges, span->count - done - 2 * nedges,
                       error);
}

static bool add_token(struct graph_reader *reader, const struct token *token, grundy_error *error)
{
    if (token->kind != TOKEN_NUMBER)
        return refuse_large(token, error) && end_line(reader, error);
    if (reader->count == 2 && reader->lists_edges)
        return fail_at(error, token->place,
                       "a third number could be a weight or another successor; say which with "
                       "weighted:FILE or adjacency:FILE, or for a file that starts with N M K, "
                       "use judge:dag");
    return add_to_line(reader, &token->number, 1, error);
}

static bool read_lines(struct stream *numbers, const struct head *head, struct graph_reader reader,
                       grundy_error *error)
{
    for (struct token token = {0}; token.kind != TOKEN_END;) {
        const struct span *span = stream_peek_span(numbers);
        if (span && !(reader.lists_edges && has_long_line(&reader, span))) {
            if (!add_span(&reader, span, error))
                return false;
            stream_skip_span(numbers);
        } else if (!stream_next(numbers, &token, error) || !add_token(&reader, &token, error)) {
            return false;
        }
    }
    return has_vertices(reader.graph, numbers->cursor, error) &&
           graph_check_counts(head,
                              (struct graph_size){graph_count_vertices(reader.graph),
                                                  reader.graph->nedges, reader.nlines},
                              error);
}

static bool read_edges(struct stream *numbers, const struct head *head, void *graph,
                       grundy_error *error)
{
    return read_lines(numbers, head, (struct graph_reader){.graph = graph, .lists_edges = true},
                      error);
}

static bool read_successors(struct stream *numbers, const struct head *head, void *graph,
                            grundy_error *error)
{
    return read_lines(numbers, head, (struct graph_reader){.graph = graph}, error);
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

#include "output/dot.h"

#include <errno.h>
#include <inttypes.h>

static bool is_shown(const struct graph *graph, uint32_t index, struct range range)
{
    uint64_t label = buffer_numbers(&graph->vertices.labels)[index];
    return label >= range.low && label <= range.high;
}

void dot_measure(const struct graph *graph, struct range range, size_t *nvertices, size_t *nedges)
{
    for (uint32_t from = 0; from < buffer_count(&graph->vertices.labels); from++) {
        if (!is_shown(graph, from, range))
            continue;
        ++*nvertices;
        for (uint32_t edge = graph->first_edge[from]; edge < graph->first_edge[from + 1]; edge++)
            *nedges += is_shown(graph, graph->successors[edge], range);
    }
}

static bool write_vertex(FILE *stream, const struct graph *graph, uint64_t label,
                         struct range range)
{
    uint32_t from = vertex_index(&graph->vertices, label);
    bool written = fprintf(stream, "  %" PRIu64 " [label=\"%" PRIu64 "\\nG = %" PRIu32 "\"%s];\n",
                           label, label, graph->values[from],
                           graph->values[from] ? "" : ", fillcolor=\"#ffe2b8\"") > 0;
    for (uint32_t edge = graph->first_edge[from]; edge < graph->first_edge[from + 1]; edge++) {
        uint32_t to = graph->successors[edge];
        uint64_t to_label = buffer_numbers(&graph->vertices.labels)[to];
        if (is_shown(graph, to, range))
            written &= fprintf(stream, "  %" PRIu64 " -> %" PRIu64 "%s;\n", label, to_label,
                               graph->values[to] ? "" : " [color=\"#d55e00\", penwidth=2.5]") > 0;
    }
    return written;
}

bool dot_write(FILE *stream, const struct graph *graph, struct range range, grundy_error *error)
{
    static const char heading[] =
        "strict digraph game {\n"
        "  graph [fontname=\"sans-serif\", label=\"Shaded vertices lose; thick edges win.\"];\n"
        "  node [fontname=\"sans-serif\", style=filled, fillcolor=white];\n"
        "  edge [color=\"#888888\"];\n";
    struct buffer vertices = {0};
    bool listed = graph_list_vertices(graph, range, &vertices, error);
    bool written = listed && fputs(heading, stream) >= 0;
    for (size_t i = 0; written && i < buffer_count(&vertices); i++)
        written = write_vertex(stream, graph, buffer_numbers(&vertices)[i], range);
    written = written && fputs("}\n", stream) >= 0;
    buffer_free(&vertices);
    return written || (listed && fail_system(error, errno, "write", "the graph"));
}

#include "output/dot.h"

#include <inttypes.h>

struct drawing {
    const struct game *game;
    struct range range;
    struct sink *sink; /* NULL to measure */
    struct dot_size size;
    struct buffer options;
};

static uint64_t value_of(const struct game *game, uint64_t vertex)
{
    uint64_t value = 0;
    game_peek(game, NEED_VALUE, &vertex, &value);
    return value;
}

static bool draw_vertex(struct drawing *drawing, uint64_t from, grundy_error *error)
{
    const struct game *game = drawing->game;
    uint64_t value = value_of(game, from);
    drawing->size.nvertices++;
    drawing->options.nbytes = 0;
    if (!game->class->list_options(game, from, &drawing->options))
        return fail_memory(error);
    bool written = !drawing->sink ||
                   sink_printf(drawing->sink, error,
                               "  %" PRIu64 " [label=\"%" PRIu64 "\\nG = %" PRIu64 "\"%s];\n", from,
                               from, value, value ? "" : ", fillcolor=\"#ffe2b8\"");
    for (size_t i = 0; written && i < buffer_count(&drawing->options); i++) {
        uint64_t to = buffer_numbers(&drawing->options)[i];
        if (to < drawing->range.low || to > drawing->range.high)
            continue;
        drawing->size.nedges++;
        written = !drawing->sink ||
                  sink_printf(drawing->sink, error, "  %" PRIu64 " -> %" PRIu64 "%s;\n", from, to,
                              value_of(game, to) ? "" : " [color=\"#d55e00\", penwidth=2.5]");
    }
    return written;
}

static bool draw_vertices(struct drawing *drawing, grundy_error *error)
{
    struct buffer vertices = {0};
    bool drawn = drawing->game->class->list_components(drawing->game, drawing->range, &vertices) ||
                 fail_memory(error);
    for (size_t i = 0; drawn && i < buffer_count(&vertices); i++)
        drawn = draw_vertex(drawing, buffer_numbers(&vertices)[i], error);
    buffer_free(&vertices);
    buffer_free(&drawing->options);
    return drawn;
}

bool dot_measure(const struct game *game, struct range range, struct dot_size *size,
                 grundy_error *error)
{
    struct drawing drawing = {.game = game, .range = range};
    bool measured = draw_vertices(&drawing, error);
    *size = drawing.size;
    return measured;
}

bool dot_write(struct sink *sink, const struct game *game, struct range range, grundy_error *error)
{
    return sink_printf(sink, error,
                       "strict digraph game {\n"
                       "  graph [fontname=\"sans-serif\", label=\"Shaded vertices lose; thick "
                       "edges win.\"];\n"
                       "  node [fontname=\"sans-serif\", style=filled, fillcolor=white];\n"
                       "  edge [color=\"#888888\"];\n") &&
           draw_vertices(&(struct drawing){.game = game, .range = range, .sink = sink}, error) &&
           sink_printf(sink, error, "}\n");
}

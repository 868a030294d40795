#include "reports/dot.h"

#include <inttypes.h>
#include <stdio.h>

struct drawing {
    struct game *game;
    struct range range;
    struct sink *sink; /* NULL to measure */
    struct dot_size size;
    struct buffer options;
};

static bool judge(struct game *game, uint64_t vertex, struct verdict *verdict, grundy_error *error)
{
    struct position position;
    bool judged = position_evaluate(game, &vertex, 1, NEED_VALUE, &position, error);
    *verdict = position.verdict;
    return judged;
}

static bool draw_label(struct drawing *drawing, uint64_t vertex, grundy_error *error)
{
    struct verdict verdict;
    char answer[DECIMAL_MAX_DIGITS + sizeof "G = "];
    if (!judge(drawing->game, vertex, &verdict, error))
        return false;
    if (!game_gives_values(drawing->game))
        snprintf(answer, sizeof answer, "%s", verdict.wins ? "wins" : "loses");
    else
        snprintf(answer, sizeof answer, verdict.is_infinite ? "G = inf" : "G = %" PRIu64,
                 verdict.value);
    return sink_printf(drawing->sink, error, "  %" PRIu64 " [label=\"%" PRIu64 "\\n%s\"%s];\n",
                       vertex, vertex, answer,
                       outcome_of(verdict) == OUTCOME_LOSS ? ", fillcolor=\"#ffe2b8\"" : "");
}

static bool draw_edge(struct drawing *drawing, uint64_t from, uint64_t to, grundy_error *error)
{
    struct verdict verdict;
    return judge(drawing->game, to, &verdict, error) &&
           sink_printf(drawing->sink, error, "  %" PRIu64 " -> %" PRIu64 "%s;\n", from, to,
                       outcome_of(verdict) == OUTCOME_LOSS ? " [color=\"#d55e00\", penwidth=2.5]"
                                                           : "");
}

static bool draw_vertex(struct drawing *drawing, uint64_t from, grundy_error *error)
{
    const struct game *game = drawing->game;
    if (is_cancelled(&game->settings.observer))
        return fail_cancelled(error);
    drawing->size.nvertices++;
    drawing->options.nbytes = 0;
    if (!game->class->list_options(game, from, &drawing->options))
        return fail_memory(error);
    bool written = !drawing->sink || draw_label(drawing, from, error);
    for (size_t i = 0; written && i < buffer_count(&drawing->options); i++) {
        uint64_t to = buffer_numbers(&drawing->options)[i];
        if (to < drawing->range.low || to > drawing->range.high)
            continue;
        drawing->size.nedges++;
        written = !drawing->sink || draw_edge(drawing, from, to, error);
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

bool dot_measure(struct game *game, struct range range, struct dot_size *size, grundy_error *error)
{
    struct drawing drawing = {.game = game, .range = range};
    bool measured = draw_vertices(&drawing, error);
    *size = drawing.size;
    return measured;
}

bool dot_write(struct sink *sink, struct game *game, struct range range, grundy_error *error)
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

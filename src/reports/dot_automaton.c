#include <inttypes.h>
#include <stdlib.h>

#include "automata/automaton.h"
#include "reports/dot.h"

enum { LETTERS_PER_LINE = 4 };

struct edge {
    uint32_t to, letter;
};

static int compare_edges(const void *left, const void *right)
{
    const struct edge *a = left;
    const struct edge *b = right;
    return a->to != b->to ? (a->to > b->to) - (a->to < b->to)
                          : (a->letter > b->letter) - (a->letter < b->letter);
}

static void put_legend(struct sink *sink, const struct game *game,
                       const struct proved_automaton *proved)
{
    static const char *const meanings[] = {
        [FORMULA_OF_LOSSES] = "the position loses",
        [FORMULA_OF_VALUES] = "the position has that value",
        [FORMULA_OF_PLACES] =
            "the value is the place of the one 1 after the colon, counted from 0"};
    const struct digits digits = proved->automaton->all->digits;
    sink_put(sink, "Each step reads a digit of ");
    for (unsigned i = 0; i < game->width; i++)
        sink_put(sink, "%s%s", i ? "," : "", game->columns[i]);
    sink_put(sink, "%s, the highest first, in ", proved->kind == FORMULA_OF_LOSSES ? "" : ":value");
    sink_put(sink, digits.is_fibonacci ? "Fibonacci digits" : "base %u", digits.radix);
    sink_put(sink, ".\\nIt ends in a double circle just if %s%s.", meanings[proved->kind],
             game->settings.misere ? " in misère play" : "");
}

static void put_letter(struct sink *sink, const struct automaton *automaton, unsigned width,
                       uint32_t letter)
{
    const unsigned radix = automaton->all->digits.radix;
    for (unsigned i = 0; i < count_bits(automaton->variables); i++, letter /= radix)
        sink_put(sink, "%s%" PRIu32, i == 0 ? "" : i < width ? "," : ":", letter % radix);
}

/* `edges` has room for one for each letter. */
static void put_edges(struct sink *sink, const struct automaton *automaton, unsigned width,
                      uint32_t from, struct edge *edges)
{
    size_t count = 0;
    for (uint32_t letter = 0; letter < automaton->nletters; letter++)
        if (automaton_step(automaton, from, letter) != automaton->dead)
            edges[count++] = (struct edge){automaton_step(automaton, from, letter), letter};
    qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t first = 0, i = 0; first < count; first = i) {
        sink_put(sink, "  %" PRIu32 " -> %" PRIu32 " [label=\"", from, edges[first].to);
        for (; i < count && edges[i].to == edges[first].to; i++) {
            sink_put(sink, "%s", i == first ? "" : (i - first) % LETTERS_PER_LINE ? "  " : "\\n");
            put_letter(sink, automaton, width, edges[i].letter);
        }
        sink_put(sink, "\"];\n");
    }
}

bool dot_write_automaton(struct sink *sink, const struct game *game,
                         const struct proved_automaton *proved, grundy_error *error)
{
    const struct automaton *automaton = proved->automaton;
    struct edge *edges = calloc(automaton->nletters, sizeof *edges);
    if (!edges)
        return fail_memory(error);
    sink_put(sink, "digraph automaton {\n  graph [rankdir=LR, fontname=\"sans-serif\", label=\"");
    put_legend(sink, game, proved);
    sink_put(sink, "\"];\n  node [fontname=\"sans-serif\", shape=circle];\n"
                   "  edge [fontname=\"sans-serif\", color=\"#888888\"];\n"
                   "  start [shape=point];\n  start -> 0;\n");
    for (uint32_t state = 0; state < automaton->nstates; state++) {
        if (automaton->accepts[state])
            sink_put(sink,
                     "  %" PRIu32 " [shape=doublecircle, style=filled, fillcolor=\"#ffe2b8\"];\n",
                     state);
        put_edges(sink, automaton, game->width, state, edges);
    }
    sink_put(sink, "}\n");
    free(edges);
    return true;
}

/*
 * `--shape`: a graph's edges are laid out before they are read, and suggested to the chooser.
 * An edge that a limit refuses is then drawn like any other.
 */
#include <stdlib.h>

#include "problem/generate/generator.h"
#include "problem/generate/overrides.h"
#include "problem/generate/shapes.h"

enum {
    EDGE_NBYTES = 128,
    /* Where each vertex lists its successors, no field counts the edges. */
    MAX_DENSE_EDGES = 500000,
    LAYERS_DEGREE = 3
};

static const struct field *field_in(const struct statement *block, const struct expression *end)
{
    for (const struct statement *at = block; at; at = at->next)
        for (const struct field *field = at->kind == DO_READ ? at->fields : NULL; field;
             field = field->next)
            if (is_variable(end, field->slot) && !field->alphabet)
                return field;
    return NULL;
}

/* Are both ends of an edge in this loop its numbers, or is one its variable? That one is NULL. */
static bool find_ends(const struct statement *loop, const struct field *ends[2])
{
    const struct statement *edge = loop->body;
    while (edge && edge->kind != DO_EDGE)
        edge = edge->next;
    if (!edge || (loop->contains & 1U << DO_GAME))
        return false;
    const struct expression *from = edge->expression;
    ends[0] = field_in(loop->body, from);
    ends[1] = field_in(loop->body, from->next);
    if (ends[0] && ends[1])
        return !ends[0]->count && !ends[1]->count && ends[0] != ends[1];
    return (ends[0] || ends[1]) && loop->kind == DO_FOR && loop->sweep.last &&
           is_variable(ends[0] ? from->next : from, loop->sweep.slot);
}

static bool is_column(const struct program *program, const struct expression *end)
{
    return end->operation == OP_ARRAY && program->variables[end->slot].cell;
}

bool check_shape(const struct generator *generator)
{
    const struct problem *problem = generator->run.problem;
    bool applies = !generator->settings->gen.shape.given;
    for (size_t i = 0; !applies && i < problem->program->nstatements; i++) {
        const struct statement *at = problem->shortcuts.all[i];
        const struct field *ends[2];
        if (at->kind == DO_EDGE)
            applies = is_column(problem->program, at->expression) &&
                      is_column(problem->program, at->expression->next);
        else if (at->kind == DO_COLUMNS)
            applies = at->rows.kind == ROWS_TREE;
        else
            applies = at->kind != DO_IF && find_ends(at, ends);
    }
    return applies || fail(generator->run.scope.error, GRUNDY_BAD_ARGUMENT,
                           "--shape needs rows that are a tree, or fields that go straight into an "
                           "edge, and %.400s has neither",
                           problem->program->name);
}

static bool interval_of(struct generator *generator, const struct field *field,
                        struct interval *interval)
{
    struct bounds bounds;
    const bool is_known = generator_bounds(generator, field, &bounds);
    *interval = (struct interval){bounds.low.small, bounds.high.small};
    return is_known;
}

static struct interval span_of(struct interval a, struct interval b)
{
    return (struct interval){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

/*
 * Widens the range of the end that is known first, whose slot this is, to all vertices. *side is 1
 * if the other end's range lies higher, as in `v in u + 1..n`, -1 if lower, and else 0.
 */
static bool add_other_end(struct generator *generator, unsigned slot, const struct field *other,
                          struct interval *vertices, int *side)
{
    struct value *value = &generator->run.scope.values[slot];
    const struct interval first = *vertices;
    const int64_t before = value->number;
    struct interval at_low = {0};
    struct interval at_high = {0};
    value_set(value, first.low);
    bool is_known = interval_of(generator, other, &at_low);
    value_set(value, first.high);
    is_known = is_known && interval_of(generator, other, &at_high);
    value_set(value, before);
    *side = at_low.low < at_high.low || at_low.low > first.low || at_high.high > first.high     ? 1
            : at_low.high < at_high.high || at_low.low < first.low || at_high.high < first.high ? -1
                                                                                                : 0;
    *vertices = span_of(first, (struct interval){at_low.low, at_high.high});
    return is_known;
}

struct ranked {
    uint64_t rank;
    int64_t label;
};

/* Replaces the vertices by labels, which come in the graph's order or against it. */
static bool label_vertices(struct generator *generator, struct interval vertices, uint64_t count,
                           bool is_reversed)
{
    struct buffer *pairs = &generator->layout.pairs;
    uint64_t *places = malloc(count * sizeof *places);
    struct ranked *sorted = malloc(count * sizeof *sorted);
    const struct range all = {0, (uint64_t)(size_of(vertices) - 1)};
    const bool made =
        places && sorted && random_distinct(&generator->chooser.random, all, count, places);
    for (size_t i = 0; made && i < count; i++) {
        const int64_t label = (int64_t)((uint64_t)vertices.low + places[i]);
        sorted[i] = (struct ranked){rank_of(generator, label) ^ -(uint64_t)is_reversed, label};
    }
    if (made)
        qsort(sorted, count, sizeof *sorted, compare_numbers);
    for (size_t i = 0; made && i < buffer_count(pairs); i++)
        buffer_numbers(pairs)[i] = (uint64_t)sorted[buffer_numbers(pairs)[i]].label;
    free(places);
    free(sorted);
    return made;
}

static bool lay_out(struct generator *generator, const struct field *field,
                    struct interval vertices, uint64_t nedges, bool may_cycle, bool is_reversed)
{
    if (!is_fresh(&generator->chooser) || size_of(vertices) == 0 || nedges == 0)
        return true;
    if (!check_size(generator, field, saturating_multiply(nedges, EDGE_NBYTES)))
        return false;
    const uint64_t nvertices =
        size_of(vertices) > nedges ? nedges + 1 : (uint64_t)size_of(vertices);
    return (shape_edges(shape_of(generator), nvertices, nedges, may_cycle,
                        &generator->chooser.random, &generator->layout.pairs) &&
            label_vertices(generator, vertices, nvertices, is_reversed)) ||
           fail_memory(generator->run.scope.error);
}

static void order_by_side(struct generator *generator, int side, bool is_other_target)
{
    if (side != 0 && generator->edges.count == 0)
        generator->vertex_order = (side > 0) == is_other_target ? ORDER_RISING : ORDER_FALLING;
}

/* As *side above, of the target, by a line like `require u < v`. */
static int required_side(const struct statement *loop, const struct field *const ends[2])
{
    for (const struct statement *at = loop->body; at; at = at->next) {
        const struct expression *test = at->expression;
        if (at->kind != DO_REQUIRE || test->operation < OP_LESS || test->operation > OP_AT_LEAST)
            continue;
        const bool rises = test->operation == OP_LESS || test->operation == OP_AT_MOST;
        for (unsigned i = 0; i < 2; i++)
            if (is_variable(test->left, ends[i]->slot) &&
                is_variable(test->right, ends[1 - i]->slot))
                return rises == (i == 0) ? 1 : -1;
    }
    return 0;
}

static void start_layout(struct edge_layout *layout, const struct statement *loop,
                         const struct field *const ends[2])
{
    *layout = (struct edge_layout){loop, {ends[0], ends[1]}, .pairs = layout->pairs};
    layout->pairs.nbytes = 0;
}

static size_t count_pairs(const struct edge_layout *layout)
{
    return layout->pairs.nbytes / sizeof(struct pair);
}

bool layout_pairs(struct generator *generator, const struct statement *loop,
                  const struct field *const ends[2], uint64_t count, bool may_cycle)
{
    struct edge_layout *layout = &generator->layout;
    const bool is_turned = ends[0]->index > ends[1]->index;
    struct interval vertices = {0};
    int side = 0;
    start_layout(layout, loop, ends);
    /* Ranges that need other numbers of the round are not known yet. */
    if (!interval_of(generator, ends[is_turned], &vertices) ||
        !add_other_end(generator, ends[is_turned]->slot, ends[!is_turned], &vertices, &side))
        return true;
    order_by_side(generator, side, !is_turned);
    order_by_side(generator, required_side(loop, ends), true);
    if (!lay_out(generator, ends[0], vertices, count, may_cycle, false))
        return false;
    struct pair *pairs = buffer_items(&layout->pairs);
    for (size_t i = 1; i < count_pairs(layout); i++) {
        const size_t other = random_in(&generator->chooser.random, (struct range){0, i});
        const struct pair pair = pairs[i];
        pairs[i] = pairs[other];
        pairs[other] = pair;
    }
    return true;
}

static uint64_t count_listed_edges(const struct generator *generator, uint64_t nvertices)
{
    if (generator->settings->gen.edges.given)
        return generator->nedges_left;
    return shape_of(generator) == SHAPE_DENSE    ? smaller(most_edges(nvertices), MAX_DENSE_EDGES)
           : shape_of(generator) == SHAPE_LAYERS ? saturating_multiply(nvertices, LAYERS_DEGREE)
                                                 : nvertices - 1;
}

/* Each round reads the children of its vertex as an array, or else its parent. */
static bool layout_lists(struct generator *generator, const struct statement *loop,
                         const struct field *const ends[2], uint64_t count)
{
    struct edge_layout *layout = &generator->layout;
    const struct field *field = ends[0] ? ends[0] : ends[1];
    const int64_t first = generator->run.scope.values[loop->sweep.slot].number;
    struct interval vertices = {first, (int64_t)((uint64_t)first + count - 1)};
    int side = 0;
    start_layout(layout, loop, (const struct field *[]){NULL, field});
    if (!add_other_end(generator, loop->sweep.slot, field, &vertices, &side))
        return true;
    if (field->count && field->count->operation == OP_VARIABLE)
        layout->counter = field_in(loop->body, field->count);
    if (layout->counter && generator->edges.count == 0)
        generator->vertex_order = choose_bits(&generator->chooser, UINT64_MAX);
    order_by_side(generator, side, field == ends[1]);
    const uint64_t nvertices = size_of(vertices) > count ? count + 1 : count;
    if (!lay_out(generator, field, vertices,
                 field->count ? count_listed_edges(generator, nvertices) : nvertices - 1, false,
                 (field == ends[1]) != (field->count != NULL)))
        return false;
    struct pair *pairs = buffer_items(&layout->pairs);
    for (size_t i = 0; !field->count && i < count_pairs(layout); i++)
        pairs[i] = (struct pair){{pairs[i].ends[1], pairs[i].ends[0]}};
    if (count_pairs(layout) > 0)
        qsort(pairs, count_pairs(layout), sizeof *pairs, compare_numbers);
    return true;
}

void layout_offer(struct generator *generator, const struct statement *loop, uint64_t index)
{
    struct edge_layout *layout = &generator->layout;
    const struct pair *pairs = buffer_items(&layout->pairs);
    if (layout->loop != loop)
        return;
    layout->start = layout->ends[0] ? smaller(index, count_pairs(layout)) : layout->end;
    layout->end = smaller(layout->start + 1, count_pairs(layout));
    if (!layout->ends[0]) {
        const uint64_t vertex = (uint64_t)generator->run.scope.values[loop->sweep.slot].number;
        while (layout->start < count_pairs(layout) && pairs[layout->start].ends[0] < vertex)
            layout->start++;
        for (layout->end = layout->start;
             layout->end < count_pairs(layout) && pairs[layout->end].ends[0] == vertex;)
            layout->end++;
    }
    layout->offered[0] = layout->ends[0] ? layout->ends[0] : layout->counter;
    layout->offered[1] = layout->ends[1];
}

bool layout_round(struct generator *generator, const struct statement *loop, uint64_t index,
                  uint64_t count)
{
    const struct field *ends[2];
    if (shape_of(generator) == SHAPE_RANDOM)
        return true;
    if (index == 0 && find_ends(loop, ends) &&
        !(ends[0] && ends[1] ? layout_pairs(generator, loop, ends, count, may_cycle(generator))
                             : layout_lists(generator, loop, ends, count)))
        return false;
    layout_offer(generator, loop, index);
    return true;
}

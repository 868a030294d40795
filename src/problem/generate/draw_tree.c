/*
 * A tree is chosen a vertex at a time. Each but the root has a parent among the earlier ones, a key
 * that ranks its edge among the rows, and that edge's direction; and each has a key that ranks its
 * label. So a vertex can leave the tape, and the others keep their shape and their order.
 */
#include <stdlib.h>

#include "problem/generate/generator.h"
#include "problem/generate/shapes.h"

enum { KEY_NBITS = 32, DIGIT_NBITS = 8, NDIGITS = 1 << DIGIT_NBITS };

static uint64_t choose_key(struct chooser *chooser, size_t vertex)
{
    return choose_bits(chooser, UINT32_MAX) << KEY_NBITS | vertex;
}

static void sort_by_key(uint64_t *items, uint64_t *spare, size_t count)
{
    for (unsigned shift = KEY_NBITS; shift < 2 * KEY_NBITS; shift += DIGIT_NBITS) {
        size_t starts[NDIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(items[i] >> shift) % NDIGITS + 1]++;
        for (size_t digit = 1; digit < NDIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            spare[starts[(items[i] >> shift) % NDIGITS]++] = items[i];
        memcpy(items, spare, count * sizeof *items);
    }
}

/*
 * David Aldous, "The random walk construction of uniform spanning trees and uniform labelled
 * trees" (1990): with any of all the vertices, or the previous one in place of a later one, every
 * tree is as likely once the labels are shuffled.
 */
static size_t choose_parent(struct chooser *chooser, enum shape shape, size_t vertex,
                            size_t nvertices)
{
    if (shape != SHAPE_RANDOM && is_fresh(chooser))
        suggest(chooser, (int64_t)parent_in(shape, vertex, nvertices, &chooser->random));
    const size_t last = is_fresh(chooser) ? nvertices - 1 : vertex - 1;
    const size_t parent =
        smaller((size_t)choose_evenly(chooser, (struct interval){0, (int64_t)last}), vertex - 1);
    if (!chooser->lacks_memory)
        tape_choices(&chooser->tape)[chooser->at - 1] = (int64_t)parent;
    return parent;
}

struct tree_edge *choose_tree(struct generator *generator, size_t nedges, size_t counter)
{
    struct chooser *chooser = &generator->chooser;
    const size_t nvertices = nedges + 1;
    struct tree_edge *edges = calloc(nvertices, sizeof *edges);
    uint64_t *memory = nedges < UINT32_MAX ? calloc(4 * nvertices, sizeof *memory) : NULL;
    if (!edges || !memory) {
        free(edges);
        free(memory);
        return NULL;
    }
    uint64_t *by_label = memory;
    uint64_t *by_row = by_label + nvertices;
    uint64_t *links = by_row + nvertices; /* twice the parent, and 1 if the edge begins there */
    uint64_t *labels = links + nvertices;
    by_label[0] = choose_key(chooser, 0);
    for (size_t vertex = 1; vertex < nvertices; vertex++) {
        const size_t start = chooser->at;
        links[vertex] = 2 * choose_parent(chooser, shape_of(generator), vertex, nvertices);
        by_row[vertex - 1] = choose_key(chooser, vertex);
        links[vertex] += 1 - choose_bits(chooser, 1);
        by_label[vertex] = choose_key(chooser, vertex);
        chooser->lacks_memory |=
            !note_extent(generator, (struct extent){counter, vertex, start, chooser->at, true});
    }
    sort_by_key(by_label, labels, nvertices);
    sort_by_key(by_row, labels, nedges);
    for (size_t i = 0; i < nvertices; i++)
        labels[(uint32_t)by_label[i]] = i;
    for (size_t i = 0; i < nedges; i++) {
        const size_t vertex = edges[i].index = (uint32_t)by_row[i];
        edges[i].ends[links[vertex] % 2] = labels[vertex];
        edges[i].ends[1 - links[vertex] % 2] = labels[links[vertex] / 2];
    }
    free(memory);
    if (!chooser->lacks_memory)
        return edges;
    free(edges);
    return NULL;
}

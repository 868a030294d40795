#include <unistd.h>

#include "differential.h"
#include "games/graph/graph.h"

/* The sample files draw numbers of up to three digits, and each must be a vertex. */
enum { NVERTICES = 1000 };

struct plain_graph {
    bool edges[NVERTICES][NVERTICES];
    int memo[NVERTICES]; /* value + 1 */
};

static uint64_t search(struct plain_graph *graph, size_t from)
{
    if (!graph->memo[from]) {
        bool seen[NVERTICES] = {false};
        for (size_t to = 0; to < NVERTICES; to++)
            if (graph->edges[from][to])
                seen[search(graph, to)] = true;
        while (seen[graph->memo[from]++])
            continue;
    }
    return (uint64_t)graph->memo[from] - 1;
}

static uint64_t token_value(const struct oracle *oracle, mpz_t *token)
{
    return search((struct plain_graph *)oracle->data, mpz_get_ui(*token));
}

static bool token_move(const struct oracle *oracle, mpz_t *token, uint64_t target, char *text)
{
    struct plain_graph *graph = (struct plain_graph *)oracle->data;
    for (size_t to = 0; to < NVERTICES; to++)
        if (graph->edges[mpz_get_ui(*token)][to] && search(graph, to) == target)
            return snprintf(text, MOVE_TEXT_NBYTES, "%zu", to);
    return false;
}

/* Edges run down a scrambled order, some of them twice. The first `nfull` vertices have them all.
 */
static struct plain_graph *write_graph(char *path, struct random *random, uint64_t nedges,
                                       size_t nfull)
{
    struct plain_graph *graph = allocate(1, sizeof *graph);
    FILE *file = fdopen(mkstemp(path), "w");
    require(file, "mkstemp\n");
    for (size_t i = 0; i < nfull * nfull + nedges; i++) {
        size_t a = i < nfull * nfull ? i / nfull : pick(random, 0, NVERTICES - 1);
        size_t b = i < nfull * nfull ? i % nfull : pick(random, 0, NVERTICES - 1);
        if (a > b) {
            graph->edges[a * 37 % NVERTICES][b * 37 % NVERTICES] = true;
            fprintf(file, "%zu %zu\n", a * 37 % NVERTICES, b * 37 % NVERTICES);
        }
    }
    for (size_t vertex = 0; vertex < NVERTICES; vertex++)
        fprintf(file, "%zu\n", vertex);
    assert_int_equal(fclose(file), 0);
    return graph;
}

TEST(values_match_a_plain_search)
{
    struct random random = {6};
    struct settings settings = settings_default();
    uint64_t largest = 0;
    for (size_t i = 0; i < 8; i++) {
        char text[] = "graph:/tmp/grundy-test-XXXXXX";
        struct plain_graph *graph = write_graph(text + 6, &random, 300U << i, 40 * i);
        struct game *game = open_held(text, &settings);
        for (uint64_t vertex = 0; vertex < NVERTICES; vertex++) {
            assert_int_equal(value_of(game, NEED_VALUE, &vertex), search(graph, vertex));
            largest = larger(largest, search(graph, vertex));
        }
        close_held(game);
        unlink(text + 6);
        free(graph);
    }
    assert_true(largest > 255);
}

TEST(files_agree_with_the_oracle)
{
    struct random random = {7};
    char text[] = "graph:/tmp/grundy-test-XXXXXX";
    struct plain_graph *graph = write_graph(text + 6, &random, 5000, 0);
    compare_with_oracle(&(struct oracle){text, 0, 3, token_value, token_move, graph}, 0, 60);
    unlink(text + 6);
    free(graph);
}

TEST(moves_are_the_least_before_and_after_successors_are_sorted)
{
    struct random random = {8};
    struct settings settings = settings_default();
    char text[] = "graph:/tmp/grundy-test-XXXXXX";
    struct plain_graph *graph = write_graph(text + 6, &random, 100000, 0);
    struct game *game = open_held(text, &settings);
    uint64_t nsorted = 0;
    for (int n = 0; n < 40000; n++) {
        uint64_t from = pick(&random, 0, NVERTICES - 1);
        uint64_t target = pick(&random, 0, search(graph, from) + 5);
        struct move move = {.choice = n % 2 ? pick(&random, 0, NVERTICES) : 0};
        uint64_t to = move.choice;
        while (to < NVERTICES && !(graph->edges[from][to] && search(graph, to) == target))
            to++;
        bool found = game->class->find_move(game, NEED_VALUE, &from, target, &move);
        assert_int_equal(found ? move.choice : NVERTICES, to);
        nsorted += lazy_index_get(&((struct graph *)game)->sorted) != NULL;
    }
    assert_in_range(nsorted, 10000, 35000);
    close_held(game);
    unlink(text + 6);
    free(graph);
}

/* A vertex's place in an order that every edge runs down, as a label. */
static uint64_t label_of(size_t place, size_t nvertices, uint64_t spacing)
{
    return place * 7919 % nvertices * spacing;
}

/* Fills an open graph, and returns the values by place. Each vertex has up to `degree` edges. */
static uint32_t *add_random(struct graph *graph, struct random *random, size_t nvertices,
                            size_t degree, uint64_t spacing)
{
    uint32_t *values = allocate(nvertices, sizeof *values);
    uint64_t *pairs = allocate(2 * degree + 1, sizeof *pairs);
    bool *seen = allocate(nvertices + degree, sizeof *seen);
    grundy_error error;
    for (size_t from = 0; from < nvertices; from++) {
        size_t count = from ? pick(random, 0, degree) : 0;
        memset(seen, false, degree + 1);
        for (size_t i = 0; i < count; i++) {
            size_t to = pick(random, 0, from - 1);
            seen[values[to]] = true;
            pairs[2 * i] = label_of(from, nvertices, spacing);
            pairs[2 * i + 1] = label_of(to, nvertices, spacing);
        }
        while (seen[values[from]])
            values[from]++;
        if (count == 0 || from % 3 == 0)
            assert_true(graph_add_vertex(graph, label_of(from, nvertices, spacing), &error));
        assert_true(graph_add_edges(graph, pairs, count, &error));
    }
    free(pairs);
    free(seen);
    return values;
}

static void check_random(struct graph *graph, struct random *random, size_t nvertices,
                         size_t degree, uint64_t spacing)
{
    grundy_error error;
    graph_clear(graph);
    uint32_t *values = add_random(graph, random, nvertices, degree, spacing);
    assert_int_equal(graph_count_vertices(graph), nvertices);
    assert_true(graph_solve(graph, &error));
    assert_int_equal(graph->nvertices, nvertices);
    for (size_t place = 0; place < nvertices; place++) {
        uint64_t label = label_of(place, nvertices, spacing);
        uint64_t value = 0;
        assert_true(game_peek(&graph->game, NEED_VALUE, &label, &value));
        assert_int_equal(value, values[place]);
        label++;
        assert_true(spacing == 1 || !game_peek(&graph->game, NEED_VALUE, &label, &value));
    }
    free(values);
}

TEST(every_size_and_spacing_of_labels_gives_the_same_values)
{
    static const uint64_t spacings[] = {1, 2, 1000, 40000000, UINT64_C(1) << 40};
    struct random random = {9};
    struct settings settings = settings_default();
    settings.threads = 3;
    grundy_error error;
    struct graph *graph = graph_open(&settings, &error);
    for (size_t nvertices = 0; nvertices < 80; nvertices++)
        for (size_t i = 0; i < COUNT_OF(spacings); i++)
            for (size_t degree = 1; degree < 2000; degree *= 6)
                check_random(graph, &random, nvertices, degree, spacings[i]);
    check_random(graph, &random, 50000, 40, 2); /* enough edges for three threads */
    game_close(&graph->game);
}

/* The search starts at the first vertex of the input, and not at the least. */
TEST(the_first_cycle_of_the_input_is_named)
{
    static const uint64_t cycles[] = {9, 8, 8, 7, 7, 8, 1, 2, 2, 1};
    struct settings settings = settings_default();
    for (uint64_t npath = 0; npath < 100; npath++) {
        grundy_error error;
        struct graph *graph = graph_open(&settings, &error);
        assert_true(graph_add_edges(graph, cycles, COUNT_OF(cycles) / 2, &error));
        for (uint64_t from = 10; from < 10 + npath; from++)
            assert_true(graph_add_edge(graph, from, from - 1, &error));
        assert_false(graph_solve(graph, &error));
        assert_non_null(strstr(error.message, "a cycle, 8 -> 7 -> 8,"));
        game_close(&graph->game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_match_a_plain_search),
        cmocka_unit_test(every_size_and_spacing_of_labels_gives_the_same_values),
        cmocka_unit_test(the_first_cycle_of_the_input_is_named),
        cmocka_unit_test(files_agree_with_the_oracle),
        cmocka_unit_test(moves_are_the_least_before_and_after_successors_are_sorted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_match_a_plain_search),
        cmocka_unit_test(files_agree_with_the_oracle),
        cmocka_unit_test(moves_are_the_least_before_and_after_successors_are_sorted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

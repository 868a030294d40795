/* Whole files in the judges' formats: random rules, then queries on them. */
#include <stdlib.h>

#include "games/graph/graph.h"
#include "games/subtraction/subtraction.h"
#include "gen/gen.h"
#include "judges/judge.h"

/* Part of the promise that a seed's bytes never change. */
enum {
    DEFAULT_SET_SIZE = 10,
    DEFAULT_MAX_AMOUNT = 100,
    DEFAULT_VERTICES = 20,
    EDGES_PER_VERTEX = 3
};

enum { MAX_RULES = 100000000 }; /* amounts, vertices or edges in one case */

/* When to stop drawing a case again. Work is counted in the heaps that could be drawn instead. */
enum { MAX_DRAWS = 256, MAX_REDRAWING_WORK = 1 << 26, WORK_PER_RULE = 8 };

struct judge_case {
    enum judge_kind kind;
    const struct settings *settings;
    struct gen_request request;
    struct random random;
    struct game *game;
    struct buffer rules;        /* amounts, or the ends of edges */
    uint64_t nvertices, nbytes; /* `nbytes` is what is left of this case's share of --size */
    uint64_t nqueries;
    bool is_last;
    struct query_writer writer;
    grundy_error *error;
};

static bool refuse(grundy_error *error, const char *message)
{
    return fail(error, GRUNDY_BAD_ARGUMENT, "%s", message);
}

/* Distinct amounts, by Floyd's sampling. */
static bool make_set(struct judge_case *made)
{
    struct range range = chosen(made->request.amounts, 1,
                                larger(DEFAULT_MAX_AMOUNT, made->request.set_size.range.high));
    uint64_t navailable = range.high - range.low + 1;
    struct range sizes = chosen(made->request.set_size, smaller(DEFAULT_SET_SIZE, navailable),
                                smaller(DEFAULT_SET_SIZE, navailable));
    if (range.low == 0 || sizes.low == 0 || sizes.high > smaller(navailable, MAX_RULES))
        return refuse(made->error,
                      "--set-size must be from 1 to the number of --amounts, which start "
                      "at 1 or more, and at most 10^8");
    struct vertex_set taken = {0};
    struct amounts amounts = {0};
    bool added = true;
    for (uint64_t left = random_in(&made->random, sizes); added && left > 0; left--) {
        uint64_t high = range.high - (left - 1);
        uint64_t amount = random_in(&made->random, (struct range){range.low, high});
        amount = vertex_index(&taken, amount) == NO_VERTEX ? amount : high;
        added =
            ((vertex_set_add(&taken, amount) != NO_VERTEX && buffer_push(&made->rules, amount)) ||
             fail_memory(made->error)) &&
            amounts_add(&amounts, (struct range){amount, amount}, made->error);
    }
    vertex_set_free(&taken);
    if (added)
        made->game = subtraction_open(&amounts, NULL, made->settings, made->error);
    else
        buffer_free(&amounts.ranges);
    return made->game;
}

/* Edges run from earlier to later in a shuffled order of the vertices, so there is no cycle. */
static bool add_edges(struct judge_case *made, struct graph *graph, uint64_t nedges)
{
    struct buffer order = {0};
    bool added = true;
    for (uint64_t i = 0; added && i < made->nvertices; i++) {
        uint64_t vertex = i + (made->kind == JUDGE_DAG);
        uint64_t place = random_in(&made->random, (struct range){0, i});
        added = graph_add_vertex(graph, vertex, made->error) && buffer_push(&order, vertex);
        if (added) {
            buffer_numbers(&order)[i] = buffer_numbers(&order)[place];
            buffer_numbers(&order)[place] = vertex;
        }
    }
    for (; added && order.bytes && nedges > 0; nedges--) {
        uint64_t a = random_in(&made->random, (struct range){0, made->nvertices - 1});
        uint64_t b = (a + random_in(&made->random, (struct range){1, made->nvertices - 1})) %
                     made->nvertices;
        uint64_t ends[] = {buffer_numbers(&order)[smaller(a, b)],
                           buffer_numbers(&order)[larger(a, b)]};
        added = buffer_append(&made->rules, ends, sizeof ends) &&
                graph_add_edge(graph, ends[0], ends[1], made->error);
    }
    buffer_free(&order);
    return added || fail_memory(made->error);
}

static bool make_graph(struct judge_case *made)
{
    struct range vertices = chosen(made->request.vertices, DEFAULT_VERTICES, DEFAULT_VERTICES);
    made->nvertices = random_in(&made->random, vertices);
    uint64_t usual_nedges = EDGES_PER_VERTEX * (made->nvertices - 1);
    struct range edges = chosen(made->request.edges, usual_nedges, usual_nedges);
    if (vertices.low == 0 || larger(vertices.high, edges.high) > MAX_RULES)
        return refuse(made->error, "--vertices must be from 1 to 10^8, and --edges at most 10^8");
    if (made->nvertices == 1 && edges.low > 0)
        return refuse(made->error, "one vertex can have no edges; raise --vertices");
    struct graph *graph = graph_open(made->settings, made->error);
    if (!graph)
        return false;
    made->game = &graph->game;
    return add_edges(made, graph, made->nvertices > 1 ? random_in(&made->random, edges) : 0) &&
           graph_solve(graph, made->error);
}

static void spend(struct judge_case *made, const uint64_t *numbers, size_t count)
{
    uint64_t nbytes = made->request.crlf && count;
    for (size_t i = 0; i < count; i++)
        nbytes += decimal_length(numbers[i]) + 1;
    made->nbytes -= smaller(nbytes, made->nbytes);
}

/* A dry run only counts the line against --size. */
static bool put_line(struct judge_case *made, bool dry, const uint64_t *numbers, size_t count)
{
    if (dry)
        spend(made, numbers, count);
    return dry || queries_write_line(&made->writer, numbers, count, made->error);
}

static bool put_successors(struct judge_case *made, bool dry)
{
    struct buffer line = {0};
    bool written = put_line(made, dry, &made->nvertices, 1);
    for (size_t from = 0; written && from < made->nvertices; from++) {
        line.nbytes = 0;
        written = buffer_push(&line, 0) && made->game->class->list_options(made->game, from, &line);
        if (written)
            buffer_numbers(&line)[0] = buffer_count(&line) - 1;
        written = (written || fail_memory(made->error)) &&
                  put_line(made, dry, buffer_numbers(&line), buffer_count(&line));
    }
    buffer_free(&line);
    return written;
}

static bool put_rules(struct judge_case *made, bool dry)
{
    const uint64_t *rules = buffer_numbers(&made->rules);
    uint64_t count = buffer_count(&made->rules);
    if (made->kind == JUDGE_CHESS_GAME)
        return put_successors(made, dry);
    /* This line counts against --size as two, which a seed's number of queries depends on. */
    if (made->kind == JUDGE_S_NIM && !dry)
        return queries_begin_line(&made->writer, count, made->error) &&
               put_line(made, false, rules, count);
    if (made->kind != JUDGE_DAG)
        return put_line(made, dry, &count, 1) && put_line(made, dry, rules, count);
    bool written = put_line(
        made, dry, (uint64_t[]){made->nvertices, count / 2, made->writer.source.counts.low}, 3);
    for (size_t i = 0; written && i < count; i += 2)
        written = put_line(made, dry, rules + i, 2);
    return written;
}

static bool has_one_query(enum judge_kind kind)
{
    return kind == JUDGE_SET_NIM || kind == JUDGE_DAG;
}

static bool has_set(enum judge_kind kind)
{
    return kind == JUDGE_SET_NIM || kind == JUDGE_S_NIM;
}

static bool put_closing_zero(struct judge_case *made, bool dry)
{
    bool has_zero = made->kind == JUDGE_CHESS_GAME || (made->kind == JUDGE_S_NIM && made->is_last);
    return put_line(made, dry, &(uint64_t){0}, has_zero);
}

/* These formats hold one position, so --size says how many heaps it has. */
static bool plan_only_query(struct judge_case *made)
{
    struct query_source *source = &made->writer.source;
    uint64_t count = random_in(&made->random, source->counts);
    if (made->request.size_nbytes.given) {
        spend(made, &made->nbytes, 1);
        count = queries_heaps_fitting(&made->writer, made->nbytes);
    }
    source->counts = (struct range){count, count};
    made->writer.count_style = made->kind == JUDGE_DAG ? NO_COUNT : COUNT_ON_OWN_LINE;
    made->nqueries = count > 0 || made->kind != JUDGE_DAG; /* no tokens make no line */
    return queries_rehearse(&made->writer, 1, made->error);
}

/* Fitting queries to --size is a rehearsal already. */
static bool plan_queries(struct judge_case *made)
{
    made->writer.count_style = COUNT_ON_SAME_LINE;
    return put_closing_zero(made, true) &&
           gen_count_queries(&made->writer, &made->request, made->nbytes, made->kind == JUDGE_S_NIM,
                             &made->nqueries, made->error) &&
           (made->request.size_nbytes.given ||
            queries_rehearse(&made->writer, made->nqueries, made->error));
}

/* Draws the rules and makes sure that they allow the queries. It writes nothing yet. */
static bool plan_case(struct judge_case *made, struct random for_queries, struct sink *sink)
{
    return (has_set(made->kind) ? make_set : make_graph)(made) &&
           gen_prepare(&made->writer, made->game, &made->request, for_queries, sink, made->error) &&
           put_rules(made, true) &&
           (has_one_query(made->kind) ? plan_only_query : plan_queries)(made);
}

static bool put_case(struct judge_case *made)
{
    return put_rules(made, false) &&
           put_line(made, false, &made->nqueries, made->kind == JUDGE_S_NIM) &&
           queries_write(&made->writer, made->nqueries, made->error) &&
           put_closing_zero(made, false);
}

/*
 * Rules that do not suit the request, such as a set with no loss in range, are drawn again. The
 * queries keep their randomness and so their outcomes, or --losing would lean to the easier one.
 */
static bool generate_case(const struct judge_case *blank, struct random for_queries,
                          struct sink *sink)
{
    uint64_t work = 0;
    for (uint64_t i = 0; i < MAX_DRAWS && work < MAX_REDRAWING_WORK; i++) {
        struct judge_case made = *blank;
        if (i > 0)
            made.random = random_branch(blank->random, i);
        bool planned = plan_case(&made, for_queries, sink);
        bool written = planned && put_case(&made);
        work += WORK_PER_RULE * (made.nvertices + buffer_count(&made.rules)) +
                careful_query_max_work(&made.writer.source);
        game_close(made.game);
        buffer_free(&made.rules);
        buffer_free(&made.writer.components);
        if (planned || made.error->status != GRUNDY_BAD_ARGUMENT)
            return written;
    }
    return false;
}

static bool check_request(enum judge_kind kind, const struct gen_request *request,
                          grundy_error *error)
{
    if (has_set(kind) ? request->vertices.given || request->edges.given
                      : request->set_size.given || request->amounts.given)
        return refuse(error, "--set-size and --amounts are for the formats with a set, and "
                             "--vertices and --edges for those with a graph");
    if (has_one_query(kind) &&
        (chosen_number(request->queries, 1) != 1 || chosen_number(request->cases, 1) != 1 ||
         (request->heaps.given && request->size_nbytes.given)))
        return refuse(error,
                      "this format holds one position; give its size with --heaps or --size");
    if (chosen_number(request->cases, 1) == 0)
        return refuse(error, "a file has at least one case; raise --cases");
    return kind != JUDGE_CHESS_GAME || chosen_number(request->heaps, 1) > 0 ||
           refuse(error, "in this format a 0 ends the queries; start --heaps at 1");
}

bool judge_generate(const struct judge *judge, const struct settings *settings, struct sink *sink,
                    grundy_error *error)
{
    const struct gen_request *request = &settings->gen;
    struct random random = gen_random(request);
    uint64_t ncases = chosen_number(request->cases, 1);
    bool written = check_request(judge->kind, request, error);
    for (uint64_t i = 0; written && i < ncases; i++) {
        struct judge_case blank = {.kind = judge->kind,
                                   .settings = settings,
                                   .request = *request,
                                   .random = random_branch(random, 2 * i),
                                   .nbytes = request->size_nbytes.range.low / ncases,
                                   .is_last = i + 1 == ncases,
                                   .error = error};
        written = generate_case(&blank, random_branch(random, 2 * i + 1), sink);
    }
    return written;
}

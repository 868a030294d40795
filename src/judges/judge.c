/* A count here only says how long to go on reading. It never decides an allocation. */
#include "judges/judge.h"

#include <inttypes.h>

#include "games/graph/graph.h"
#include "games/subtraction/subtraction.h"

const struct judge judges[] = {
    {JUDGE_SET_NIM, "judge:set-nim", "AcWing 893: a set, then one position", "Yes", "No"},
    {JUDGE_S_NIM, "judge:s-nim", "POJ 2960, HDU 1536: sets, each with its positions", "W", "L"},
    {JUDGE_DAG, "judge:dag", "LOJ 10243: a graph, then one position", "win", "lose"},
    {JUDGE_CHESS_GAME, "judge:chess-game", "POJ 2425: graphs, each with its positions", "WIN",
     "LOSE"},
    {0},
};

struct reading {
    struct evaluation *evaluation;
    const struct settings *settings;
    struct cursor *cursor;
    struct style style;
    struct token token; /* the last number, or the end */
    struct game *game;  /* of the case being read */
    struct assembler assembler;
    grundy_error *error;
};

static bool next_or_end(struct reading *reading)
{
    do {
        if (!cursor_next_exact(reading->cursor, &reading->token, reading->error))
            return false;
    } while (reading->token.kind == TOKEN_LINE_END);
    return true;
}

static bool at_end(const struct reading *reading)
{
    return reading->token.kind == TOKEN_END;
}

static bool next(struct reading *reading, const char *what, uint64_t *number)
{
    if (!next_or_end(reading))
        return false;
    *number = reading->token.number;
    return !at_end(reading) || fail_at(reading->error, reading->token.place,
                                       "the input ends where %s should be; complete the file, or "
                                       "correct its counts",
                                       what);
}

static bool next_vertex(struct reading *reading, struct range vertices, uint64_t *vertex)
{
    return next(reading, "an edge's vertex", vertex) &&
           ((*vertex >= vertices.low && *vertex <= vertices.high) ||
            fail_at(reading->error, reading->token.place,
                    "there is no vertex %" PRIu64 "; here they run from %" PRIu64 " to %" PRIu64,
                    *vertex, vertices.low, vertices.high));
}

static void end_case(struct reading *reading)
{
    if (reading->game)
        reading->evaluation->record->table_seconds += reading->game->table_seconds;
    game_close(reading->game);
    reading->game = NULL;
    assembler_free(&reading->assembler);
}

static bool begin_queries(struct reading *reading)
{
    return assembler_init(&reading->assembler, reading->game, &reading->cursor->lexer,
                          &reading->evaluation->sink, &reading->style, LAYOUT_COUNTED,
                          reading->error);
}

static bool read_set(struct reading *reading, uint64_t namounts)
{
    struct amounts amounts = {0};
    for (uint64_t amount = 0; namounts > 0; namounts--) {
        if (!next(reading, "an amount", &amount) ||
            !(amounts_add(&amounts, (struct range){amount, amount}, reading->error) ||
              error_place(reading->error, reading->token.place))) {
            buffer_free(&amounts.ranges);
            return false;
        }
    }
    reading->game = subtraction_open(&amounts, NULL, reading->settings, reading->error);
    return reading->game && begin_queries(reading);
}

static struct graph *begin_graph(struct reading *reading, uint64_t first, uint64_t nvertices)
{
    struct graph *graph = graph_open(reading->settings, reading->error);
    if (graph && nvertices > 0)
        graph->implied = (struct range){first, first + (nvertices - 1)};
    reading->game = graph ? &graph->game : NULL;
    return graph;
}

static bool finish_graph(struct reading *reading, struct graph *graph, struct place start)
{
    double start_seconds = machine_seconds();
    if (!graph_solve(graph, reading->error))
        return error_place(reading->error, start);
    graph->game.table_seconds = machine_seconds() - start_seconds;
    return begin_queries(reading);
}

/* Answers the query with this count. With `to_the_end` it is the file's last, and may be huge. */
static bool answer_query(struct reading *reading, struct token count, bool to_the_end)
{
    struct assembler *assembler = &reading->assembler;
    struct token token = count;
    game_hold(reading->game);
    bool taken = assembler_take(assembler, &token, reading->error);
    while (taken && assembler->query.open && !to_the_end)
        taken = cursor_next(reading->cursor, &token, reading->error) &&
                assembler_take(assembler, &token, reading->error);
    game_release(reading->game);
    if (!taken || !to_the_end)
        return taken;
    assembler->total = 1;
    assembler->too_many = "text after the last case; remove it, or correct the counts";
    return pipeline_run(reading->cursor, assembler, reading->settings, reading->evaluation->record,
                        reading->error);
}

static bool read_set_nim(struct reading *reading)
{
    uint64_t count = 0;
    return next(reading, "the number of amounts", &count) && read_set(reading, count) &&
           next(reading, "the number of heaps", &count) &&
           answer_query(reading, reading->token, true);
}

static bool read_dag(struct reading *reading)
{
    uint64_t nvertices = 0;
    uint64_t nedges = 0;
    uint64_t ntokens = 0;
    if (!next(reading, "N, the number of vertices,", &nvertices) ||
        !next(reading, "M, the number of edges,", &nedges) ||
        !next(reading, "K, the number of tokens,", &ntokens))
        return false;
    const struct token count = reading->token;
    struct graph *graph = begin_graph(reading, 1, nvertices);
    if (!graph)
        return false;
    for (uint64_t from = 0, to = 0; nedges > 0; nedges--)
        if (!next_vertex(reading, graph->implied, &from) ||
            !next_vertex(reading, graph->implied, &to) ||
            !graph_add_edge(graph, from, to, reading->error))
            return false;
    return finish_graph(reading, graph, (struct place){count.place.line, 1}) &&
           answer_query(reading, count, true);
}

static bool read_s_nim_case(struct reading *reading, uint64_t namounts)
{
    struct sink *sink = &reading->evaluation->sink;
    bool in_letters = reading->style.print == PRINT_OUTCOME;
    size_t line_start = sink->pending.text.nbytes;
    uint64_t nqueries = 0;
    bool answered =
        read_set(reading, namounts) && next(reading, "the number of positions", &nqueries);
    for (uint64_t count = 0; answered && nqueries > 0; nqueries--)
        answered =
            next(reading, "a position", &count) && answer_query(reading, reading->token, false);
    if (!answered && in_letters)
        sink->pending.text.nbytes = line_start; /* only whole lines are written */
    return answered && (!in_letters || sink_end_line(sink, reading->error));
}

static bool read_s_nim(struct reading *reading)
{
    struct style *style = &reading->style;
    for (size_t i = 0; i < 2 && style->print == PRINT_OUTCOME; i++)
        style->words[i][--style->word_nbytes[i]] = 0;
    uint64_t namounts = 0;
    bool read = next(reading, "the number of amounts", &namounts);
    for (; read && !at_end(reading) && namounts > 0; namounts = reading->token.number) {
        read = read_s_nim_case(reading, namounts) && next_or_end(reading);
        end_case(reading);
    }
    return read && next_or_end(reading) &&
           (at_end(reading) ||
            fail_at(reading->error, reading->token.place,
                    "text after the closing 0; remove it, or correct the counts"));
}

static bool read_chess_case(struct reading *reading, uint64_t nvertices)
{
    const struct place start = reading->token.place;
    struct graph *graph = begin_graph(reading, 0, nvertices);
    if (!graph)
        return false;
    for (uint64_t from = 0, degree = 0; from < nvertices; from++) {
        if (!next(reading, "a vertex's out-degree", &degree))
            return false;
        for (uint64_t to = 0; degree > 0; degree--)
            if (!next_vertex(reading, graph->implied, &to) ||
                !graph_add_edge(graph, from, to, reading->error))
                return false;
    }
    uint64_t count = 0;
    bool read = finish_graph(reading, graph, start);
    while (read && (read = next(reading, "a query or the closing 0", &count)) && count > 0)
        read = answer_query(reading, reading->token, false);
    return read;
}

static bool read_chess_game(struct reading *reading)
{
    uint64_t nvertices = 0;
    bool read = next(reading, "the number of vertices", &nvertices);
    for (; read && !at_end(reading); nvertices = reading->token.number) {
        read = read_chess_case(reading, nvertices) && next_or_end(reading);
        end_case(reading);
    }
    return read;
}

bool judge_evaluate(const struct judge *judge, struct evaluation *evaluation, struct cursor *cursor,
                    grundy_error *error)
{
    static bool (*const readers[])(struct reading *) = {[JUDGE_SET_NIM] = read_set_nim,
                                                        [JUDGE_S_NIM] = read_s_nim,
                                                        [JUDGE_DAG] = read_dag,
                                                        [JUDGE_CHESS_GAME] = read_chess_game};
    struct reading reading = {.evaluation = evaluation,
                              .settings = evaluation->settings,
                              .cursor = cursor,
                              .style = style_of(evaluation->settings, judge->win, judge->loss),
                              .error = error};
    bool evaluated = readers[judge->kind](&reading);
    end_case(&reading);
    return evaluated;
}

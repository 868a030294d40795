/* A count here only says how long to go on reading. It never decides an allocation. */
#include "judges/judge.h"

#include <inttypes.h>

#include "games/graph/graph.h"
#include "games/subtraction/subtraction.h"

struct judge_input {
    struct evaluation *evaluation;
    const struct settings *settings;
    struct cursor *cursor;
    struct style style;
    struct token token; /* the last number, or the end */
    struct game *game;  /* of the case being read */
    struct assembler *assembler;
    grundy_error *error;
};

static bool next_or_end(struct judge_input *input)
{
    do {
        if (!cursor_next_exact(input->cursor, &input->token, input->error))
            return false;
    } while (input->token.kind == TOKEN_LINE_END);
    return true;
}

static bool at_end(const struct judge_input *input)
{
    return input->token.kind == TOKEN_END;
}

static bool next(struct judge_input *input, const char *what, uint64_t *number)
{
    if (!next_or_end(input))
        return false;
    *number = input->token.number;
    return !at_end(input) || fail_at(input->error, input->token.place,
                                     "the input ends where %s should be; complete the file, or "
                                     "correct its counts",
                                     what);
}

static bool next_vertex(struct judge_input *input, struct range vertices, uint64_t *vertex)
{
    return next(input, "an edge's vertex", vertex) &&
           ((*vertex >= vertices.low && *vertex <= vertices.high) ||
            fail_at(input->error, input->token.place,
                    "there is no vertex %" PRIu64 "; here they run from %" PRIu64 " to %" PRIu64,
                    *vertex, vertices.low, vertices.high));
}

static void end_case(struct judge_input *input)
{
    if (input->game)
        input->evaluation->record->table_seconds += input->game->table_seconds;
    game_close(input->game);
    input->game = NULL;
    assembler_close(input->assembler);
    input->assembler = NULL;
}

static bool begin_queries(struct judge_input *input)
{
    struct batch batch = batch_of(input->game, &input->style, END_BY_COUNT, input->settings);
    input->assembler =
        assembler_open(&batch, &input->cursor->lexer, &input->evaluation->sink, input->error);
    return input->assembler && game_can_print(input->game, input->style.print, input->error);
}

static bool read_set(struct judge_input *input, uint64_t namounts)
{
    struct amounts amounts = {0};
    for (uint64_t amount = 0; namounts > 0; namounts--) {
        if (!next(input, "an amount", &amount) ||
            !(amounts_add(&amounts, (struct range){amount, amount}, input->error) ||
              error_place(input->error, input->token.place))) {
            buffer_free(&amounts.ranges);
            return false;
        }
    }
    input->game = subtraction_open(&amounts, NULL, input->settings, input->error);
    return input->game && begin_queries(input);
}

static struct graph *begin_graph(struct judge_input *input, uint64_t first, uint64_t nvertices)
{
    struct graph *graph = graph_open(input->settings, input->error);
    if (graph && nvertices > 0)
        graph->implied = (struct range){first, first + (nvertices - 1)};
    input->game = graph ? &graph->game : NULL;
    return graph;
}

static bool finish_graph(struct judge_input *input, struct graph *graph, struct place start)
{
    double start_seconds = machine_seconds();
    if (!graph_solve(graph, input->error))
        return error_place(input->error, start);
    graph->game.table_seconds = machine_seconds() - start_seconds;
    return begin_queries(input);
}

/* Answers the query with this count. With `to_the_end` it is the file's last, and may be huge. */
static bool answer_query(struct judge_input *input, struct token count, bool to_the_end)
{
    struct assembler *assembler = input->assembler;
    struct token token = count;
    game_hold(input->game);
    bool taken = assembler_take(assembler, &token, input->error);
    while (taken && assembler_missing(assembler) > 0 && !to_the_end)
        taken = cursor_next(input->cursor, &token, input->error) &&
                assembler_take(assembler, &token, input->error);
    game_release(input->game);
    if (!taken || !to_the_end)
        return taken;
    assembler_allow_one(assembler, "text after the last case; remove it, or correct the counts");
    return pipeline_run(input->cursor, assembler, input->evaluation, input->error);
}

static bool read_set_nim(struct judge_input *input)
{
    uint64_t count = 0;
    return next(input, "the number of amounts", &count) && read_set(input, count) &&
           next(input, "the number of heaps", &count) && answer_query(input, input->token, true);
}

static bool read_dag(struct judge_input *input)
{
    uint64_t nvertices = 0;
    uint64_t nedges = 0;
    uint64_t ntokens = 0;
    if (!next(input, "N, the number of vertices,", &nvertices) ||
        !next(input, "M, the number of edges,", &nedges) ||
        !next(input, "K, the number of tokens,", &ntokens))
        return false;
    const struct token count = input->token;
    struct graph *graph = begin_graph(input, 1, nvertices);
    if (!graph)
        return false;
    for (uint64_t from = 0, to = 0; nedges > 0; nedges--)
        if (!next_vertex(input, graph->implied, &from) ||
            !next_vertex(input, graph->implied, &to) ||
            !graph_add_edge(graph, from, to, input->error))
            return false;
    return finish_graph(input, graph, (struct place){count.place.line, 1}) &&
           answer_query(input, count, true);
}

static bool read_s_nim_case(struct judge_input *input, uint64_t namounts)
{
    struct sink *sink = &input->evaluation->sink;
    bool in_letters = input->style.print == PRINT_OUTCOME;

    uint64_t nqueries = 0;
    bool answered = read_set(input, namounts) && next(input, "the number of positions", &nqueries);
    for (uint64_t count = 0; answered && nqueries > 0; nqueries--)
        answered = next(input, "a position", &count) && answer_query(input, input->token, false);
    if (!answered && in_letters)
        sink_drop_open_line(sink);
    return answered && (!in_letters || sink_end_line(sink, input->error));
}

static bool read_s_nim(struct judge_input *input)
{
    struct style *style = &input->style;
    for (size_t i = 0; i < 2 && style->print == PRINT_OUTCOME; i++)
        style->words[i][--style->word_nbytes[i]] = 0;
    uint64_t namounts = 0;
    bool read = next(input, "the number of amounts", &namounts);
    for (; read && !at_end(input) && namounts > 0; namounts = input->token.number) {
        read = read_s_nim_case(input, namounts) && next_or_end(input);
        end_case(input);
    }
    return read && next_or_end(input) &&
           (at_end(input) || fail_at(input->error, input->token.place,
                                     "text after the closing 0; remove it, or correct the counts"));
}

static bool read_chess_case(struct judge_input *input, uint64_t nvertices)
{
    const struct place start = input->token.place;
    struct graph *graph = begin_graph(input, 0, nvertices);
    if (!graph)
        return false;
    for (uint64_t from = 0, degree = 0; from < nvertices; from++) {
        if (!next(input, "a vertex's out-degree", &degree))
            return false;
        for (uint64_t to = 0; degree > 0; degree--)
            if (!next_vertex(input, graph->implied, &to) ||
                !graph_add_edge(graph, from, to, input->error))
                return false;
    }
    uint64_t count = 0;
    bool read = finish_graph(input, graph, start);
    while (read && (read = next(input, "a query or the closing 0", &count)) && count > 0)
        read = answer_query(input, input->token, false);
    return read;
}

static bool read_chess_game(struct judge_input *input)
{
    uint64_t nvertices = 0;
    bool read = next(input, "the number of vertices", &nvertices);
    for (; read && !at_end(input); nvertices = input->token.number) {
        read = read_chess_case(input, nvertices) && next_or_end(input);
        end_case(input);
    }
    return read;
}

bool judge_evaluate(const struct problem *problem, struct evaluation *evaluation,
                    struct cursor *cursor, grundy_error *error)
{
    static bool (*const readers[])(struct judge_input *) = {[JUDGE_SET_NIM] = read_set_nim,
                                                            [JUDGE_S_NIM] = read_s_nim,
                                                            [JUDGE_DAG] = read_dag,
                                                            [JUDGE_CHESS_GAME] = read_chess_game};
    const struct judge *judge = (const struct judge *)problem;
    struct judge_input input = {.evaluation = evaluation,
                                .settings = evaluation->settings,
                                .cursor = cursor,
                                .style = style_of(evaluation->settings, judge->win, judge->loss),
                                .error = error};
    bool evaluated = readers[judge->kind](&input);
    end_case(&input);
    return evaluated;
}

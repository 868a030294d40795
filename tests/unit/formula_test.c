#include "test.h"

#include "games/position.h"
#include "games/rules/rules_game.h"

static grundy_error error;

static struct game *open_lines(const char *text, enum solver solver, bool is_misere)
{
    struct settings settings = settings_default();
    settings.solver = solver;
    settings.misere = is_misere;
    struct program *program = program_parse("lines", text, strlen(text), DIALECT_RULES, &error);
    require(program, "%s\n%s", error.message, text);
    struct game *game = rules_open(program, &settings, &error);
    for (const struct statement *line = program->statements; line; line = line->next)
        assert_true(rules_add_line(game, line, &(struct scope){program, .error = &error}));
    game_hold(game);
    return game;
}

static const struct formula *hunt(struct game *game, enum need need, uint64_t allowance)
{
    assert_true(rules_hunt(game, need, allowance, &error));
    return formula_for(game, need, game->width);
}

static const char *any_of(struct random *random, const char *const *list, size_t count)
{
    return list[pick(random, 0, count - 1)];
}

static void add_term(struct random *random, struct buffer *text, unsigned width, bool has_loop,
                     int depth)
{
    static const char *const signs[] = {"+", "-", "-", "&", "|", "^", "<", "==", "and", "or"};
    static const char *const scalings[] = {"/ 2",  "/ 3", "% 2",  "% 3", "% -2",
                                           "/ -2", "* 2", ">> 1", "<< 1"};
    static const char *const functions[] = {"min(", "max("};
    static const char *const prefixes[] = {"abs(", "(-", "(~", "(not "};
    const uint64_t form = depth == 0 ? pick(random, 0, 2) : pick(random, 3, 7);
    if (form < 3) {
        assert_true(
            form == 0
                ? buffer_printf(text, "%" PRIu64, pick(random, 0, 5))
                : buffer_printf(text, "%c",
                                has_loop && form == 1 ? 'i' : "xy"[pick(random, 1, width) - 1]));
        return;
    }
    assert_true(buffer_printf(text, "%s",
                              form == 3   ? any_of(random, functions, 2)
                              : form == 4 ? any_of(random, prefixes, 4)
                                          : "("));
    add_term(random, text, width, has_loop, depth - 1);
    if (form != 4)
        assert_true(buffer_printf(text, " %s ",
                                  form == 3   ? ","
                                  : form == 5 ? any_of(random, scalings, COUNT_OF(scalings))
                                              : any_of(random, signs, COUNT_OF(signs))));
    if (form == 3 || form > 5)
        add_term(random, text, width, has_loop, (int)pick(random, 0, (uint64_t)depth - 1));
    assert_true(buffer_printf(text, ")"));
}

/* Each result lowers one counter, so that play ends. */
static void add_line(struct random *random, struct buffer *text, unsigned width)
{
    static const char *const loops[] = {"1..x", "1..3", "-2..x / 2", "x / 2..x", "x - 3..x"};
    const bool has_loop = one_in(random, 2);
    const uint64_t nresults = width == 1 && one_in(random, 5) ? 2 : !one_in(random, 12);
    assert_true(
        buffer_printf(text, "move %s -> %s", width == 1 ? "x" : "(x, y)", nresults ? "" : "none"));
    for (uint64_t i = 0; i < nresults; i++) {
        const bool is_first = width == 1 || one_in(random, 2);
        assert_true(buffer_printf(text, "%s%s%c - max(1, ", i ? ", " : "",
                                  width == 1 ? ""
                                  : is_first ? "("
                                             : "(x, ",
                                  is_first ? 'x' : 'y'));
        add_term(random, text, width, has_loop, (int)pick(random, 0, 1));
        assert_true(buffer_printf(text, ")%s", width == 1 ? "" : is_first ? ", y)" : ")"));
    }
    if (has_loop)
        assert_true(buffer_printf(text, " for i in %s", any_of(random, loops, COUNT_OF(loops))));
    if (one_in(random, 2)) {
        assert_true(buffer_printf(text, " if "));
        add_term(random, text, width, has_loop, 2);
    }
    assert_true(buffer_printf(text, "\n"));
}

static bool keep_play(void *list, const struct play *play)
{
    return buffer_push(list, play->nafter) &&
           buffer_append(list, play->after, play->nafter * sizeof *play->after);
}

static uint64_t describe_position(struct game *game, enum need need, const uint64_t *numbers,
                                  size_t count, struct buffer *plays)
{
    struct position position;
    plays->nbytes = 0;
    require(position_evaluate(game, numbers, count, need, &position, &error) &&
                position_each_play(game, &position,
                                   (struct play_visitor){keep_play, .context = plays}, &error),
            "%s\n", error.message);
    for (uint64_t *play = buffer_numbers(plays);
         count == game->width && play < buffer_numbers(plays) + buffer_count(plays);
         play += 1 + *play) {
        uint64_t given[] = {1, *play ? play[*play] : 0, *play > 1 ? play[1] : 0};
        if (game->width == 1)
            assert_int_equal(
                position_wins_by_numbers(game, &position, given, 1 + *play, &(struct play){0}),
                READING_PLAY);
    }
    return need == NEED_VALUE ? position.verdict.value : position.verdict.wins;
}

TEST(formulas_of_random_rules_agree_with_the_search)
{
    struct random random = {1};
    struct buffer text = {0};
    struct buffer plays[2] = {0};
    unsigned nproved = 0;
    for (unsigned n = 0; n < 90; n++) {
        const unsigned width = n % 3 ? 1 : 2;
        const bool is_misere = n % 5 == 0;
        text.nbytes = 0;
        for (uint64_t nlines = pick(&random, 1, 2); nlines > 0; nlines--)
            add_line(&random, &text, width);
        struct game *proved = open_lines(text.bytes, SOLVER_AUTO, is_misere);
        struct game *searched = open_lines(text.bytes, SOLVER_TABLE, is_misere);
        const enum need need =
            !is_misere && hunt(proved, NEED_VALUE, HUNT_BUDGET / 100) ? NEED_VALUE : NEED_OUTCOME;
        const bool has_formula = hunt(proved, need, HUNT_BUDGET / 100);
        nproved += has_formula;
        for (int i = 0; has_formula && i < 20; i++) {
            const size_t count = need == NEED_VALUE && i % 2 ? 2 * width : width;
            uint64_t numbers[4];
            for (size_t j = 0; j < count; j++)
                numbers[j] = pick(&random, 0, width == 1 ? 600 : 70);
            require(describe_position(proved, need, numbers, count, &plays[0]) ==
                            describe_position(searched, need, numbers, count, &plays[1]) &&
                        plays[0].nbytes == plays[1].nbytes &&
                        !memcmp(buffer_items(&plays[0]), buffer_items(&plays[1]), plays[0].nbytes),
                    "%sat %" PRIu64 "\n", text.bytes, numbers[0]);
        }
        close_held(proved);
        close_held(searched);
    }
    require(nproved > 50, "only %u were proved\n", nproved);
    buffer_free(&text);
    buffer_free(&plays[0]);
    buffer_free(&plays[1]);
}

/* A copy with one step or one verdict changed. NULL if that accepts the same. */
static struct automaton *alter(struct random *random, struct automata *all,
                               const struct automaton *right)
{
    struct automaton *copies[2];
    for (size_t i = 0; i < 2; i++) {
        copies[i] = automaton_new(all, right->variables, right->nstates);
        memcpy(copies[i]->steps, right->steps,
               sizeof *right->steps * right->nstates * right->nletters);
        memcpy(copies[i]->accepts, right->accepts, right->nstates);
    }
    if (one_in(random, 4))
        copies[0]->accepts[pick(random, 0, right->nstates - 1)] ^= 1;
    else
        copies[0]->steps[pick(random, 0, right->nstates * right->nletters - 1)] =
            (uint32_t)pick(random, 0, right->nstates - 1);
    bool is_same = false;
    assert_true(
        automaton_test_empty(automaton_xor(automaton_keep(copies[0]), copies[1]), &is_same));
    if (is_same)
        automaton_free(copies[0]);
    return is_same ? NULL : automaton_minimise(copies[0]);
}

TEST(no_altered_automaton_passes_the_proof)
{
    static const char *const games[] = {
        "move x -> i for i in 0..x - 1\nmove x -> i, x - i for i in 1..x / 2\n",
        "move x -> i for i in 0..x / 2 if i < x\n", "move x -> x - 1\nmove x -> x / 3 if x > 0\n",
        ("move (a, b) -> (a - i, b) for i in 1..a\nmove (a, b) -> (a, b - i) for i in 1..b\n"
         "move (a, b) -> (a - i, b - i) for i in 1..a\n")};
    struct random random = {2};
    for (size_t n = 0; n < COUNT_OF(games); n++) {
        struct game *game = open_lines(games[n], SOLVER_AUTO, false);
        const struct formula *formula = hunt(game, n < 3 ? NEED_VALUE : NEED_OUTCOME, HUNT_BUDGET);
        require(formula, "%s", games[n]);
        struct meter meter = meter_of(&game->settings, NO_BUDGET, "");
        struct automata all = {formula->all.digits, &meter, UINT64_MAX, .error = &error};
        struct lines lines;
        unsigned naltered = 0;
        assert_true(lines_translate(&lines, &all, &((struct rules_game *)game)->lines));
        for (int i = 0; i < 40; i++) {
            struct claim claim = {formula->claim.kind, false,
                                  alter(&random, &all, formula->claim.automaton)};
            bool is_right = false;
            naltered += claim.automaton && claim_test(&lines, claim, &is_right);
            assert_false(is_right);
            automaton_free(claim.automaton);
        }
        assert_true(naltered > 20);
        lines_free(&lines);
        close_held(game);
    }
}

TEST(play_ends_by_each_kind_of_measure)
{
    static const struct {
        const char *text;
        bool ends;
    } games[] = {
        {"move (a, b) -> (a + 7, b - 1)\nmove (a, b) -> (a - 8, b + 1)\n", true},
        {"move (a, b) -> (a + 8, b - 1)\nmove (a, b) -> (a - 8, b + 1)\n", false},
        {"move (a, b) -> (2 * a, b - 1)\nmove (a, b) -> (a - 1, b)\n", true},
        {"move (a, b) -> (a - 1, a - 1) if a >= b\nmove (a, b) -> (b - 1, b - 1) if b > a\n", true},
        {"move x -> x - 1\nmove x -> x if x == 5000000000\n", false},
        {"move x -> x / 2, x - 1\nmove x -> 0, x + 1 if x > 3 << 40\n", false}};
    for (size_t n = 0; n < COUNT_OF(games); n++) {
        struct game *game = open_lines(games[n].text, SOLVER_AUTO, false);
        struct meter meter = meter_of(&game->settings, HUNT_BUDGET / 10, "");
        struct automata all = {{2, false}, &meter, UINT64_MAX, .error = &error};
        struct lines lines;
        require((lines_translate(&lines, &all, &((struct rules_game *)game)->lines) &&
                 measure_find(&lines, &(struct measure){0})) == games[n].ends,
                "%s", games[n].text);
        lines_free(&lines);
        close_held(game);
    }
}

TEST(a_hunt_begins_no_table_that_it_cannot_afford)
{
    struct game *game = open_lines("move (a, b) -> (a - i, b) for i in 1..a\n"
                                   "move (a, b) -> (a, b - i) for i in 1..b\n"
                                   "move (a, b) -> (a - i, b - i) for i in 1..a\n",
                                   SOLVER_AUTO, false);
    const struct hunt *hunted = &((struct rules_game *)game)->hunt;
    game->settings.work_shift = 3;
    assert_null(hunt(game, NEED_VALUE, HUNT_BUDGET));
    assert_true(hunted->is_over);
    assert_non_null(hunted->formulas[NEED_OUTCOME]);
    assert_in_range(hunted->nsteps, 1, HUNT_BUDGET / 2);
    close_held(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_of_random_rules_agree_with_the_search),
        cmocka_unit_test(no_altered_automaton_passes_the_proof),
        cmocka_unit_test(play_ends_by_each_kind_of_measure),
        cmocka_unit_test(a_hunt_begins_no_table_that_it_cannot_afford),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

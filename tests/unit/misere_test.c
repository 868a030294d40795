/* Misère play against a search of the rules, which knows neither values nor Ferguson's theorem. */
#include "differential.h"

enum { SIDE = 18, SQUARE = SIDE * SIDE, CUBE = SIDE * SQUARE, NPOSITIONS = SIDE * CUBE };
enum { NHEAPS = 4, MAX_PADDING = 150 };

struct rules {
    const char *game;
    uint32_t amounts; /* a bit for each one below SIDE */
    unsigned period;  /* from heap 0 on; or 0 */
};

static const struct rules all_rules[] = {
    {"nim", UINT32_MAX - 1, 0},
    {"sub:2,5", 1 << 2 | 1 << 5, 7},
    {"sub:1..3", 1 << 1 | 1 << 2 | 1 << 3, 4},
    {"sub:1,3,4", 1 << 1 | 1 << 3 | 1 << 4, 7},
    {"sub:3", 1 << 3, 6},
    {"sub:2,4,7", 1 << 2 | 1 << 4 | 1 << 7, 0},
    {"sub:squares", 1 << 1 | 1 << 4 | 1 << 9 | 1 << 16, 0},
    {"sub:primes", 1 << 2 | 1 << 3 | 1 << 5 | 1 << 7 | 1 << 11 | 1 << 13 | 1 << 17, 0},
};

/* A position's index has its heaps as digits in base SIDE. */
static const unsigned place_values[NHEAPS] = {1, SIDE, SQUARE, CUBE};

struct solution {
    bool wins;
    uint8_t heap, amount; /* the least winning move; amount 0 if there is none */
};

static unsigned heap_of(unsigned index, unsigned heap)
{
    return index / place_values[heap] % SIDE;
}

static struct solution solve(const struct rules *rules, const struct solution *smaller_ones,
                             unsigned index)
{
    bool can_move = false;
    for (unsigned heap = 0; heap < NHEAPS; heap++) {
        for (unsigned amount = 1; amount <= heap_of(index, heap); amount++) {
            if (!(rules->amounts >> amount & 1))
                continue;
            can_move = true;
            if (!smaller_ones[index - amount * place_values[heap]].wins)
                return (struct solution){true, (uint8_t)heap, (uint8_t)amount};
        }
    }
    return (struct solution){.wins = !can_move};
}

static struct solution *search(const struct rules *rules)
{
    struct solution *solutions = allocate(NPOSITIONS, sizeof *solutions);
    for (unsigned index = 0; index < NPOSITIONS; index++)
        solutions[index] = solve(rules, solutions, index);
    return solutions;
}

static void spell(char text[MOVE_TEXT_NBYTES], struct solution solution, size_t place)
{
    if (solution.amount)
        snprintf(text, MOVE_TEXT_NBYTES, "%zu %u", place + 1, solution.amount);
    else
        snprintf(text, MOVE_TEXT_NBYTES, "-");
}

static void compare_position(grundy_game *game, const struct rules *rules, unsigned index,
                             struct solution solution)
{
    uint64_t heaps[NHEAPS];
    size_t count = 0; /* empty heaps at the end are left out, so that short positions come up */
    for (unsigned heap = 0; heap < NHEAPS; heap++)
        if ((heaps[heap] = heap_of(index, heap)))
            count = heap + 1;
    char move[MOVE_TEXT_NBYTES];
    grundy_answer answer;
    spell(move, solution, solution.heap);
    assert_int_equal(grundy_solve(game, heaps, count, &answer, NULL), GRUNDY_OK);
    require(answer.wins == solution.wins && !answer.has_value && !strcmp(answer.move, move),
            "%s, position %u: %d by '%s', for %d by '%s'\n", rules->game, index, answer.wins,
            answer.move, solution.wins, move);
}

TEST(every_small_position_has_the_outcome_and_move_of_the_search)
{
    for (const struct rules *rules = all_rules; rules < all_rules + COUNT_OF(all_rules); rules++) {
        struct solution *solutions = search(rules);
        grundy_game *game = NULL;
        const char *const options[] = {"misere", "yes", NULL};
        assert_int_equal(grundy_open(&game, rules->game, options, NULL, NULL), GRUNDY_OK);
        for (unsigned index = 0; index < NPOSITIONS; index++)
            compare_position(game, rules, index, solutions[index]);
        grundy_close(game);
        free(solutions);
    }
}

struct query_file {
    const struct rules *rules;
    const struct solution *solutions;
    enum layout_kind layout;
    struct random random;
    struct buffer text, outcomes, moves;
};

/* Whole periods change nothing for a heap that has all its moves already. */
static void put_heap(struct query_file *file, unsigned heap)
{
    const struct rules *rules = file->rules;
    bool is_long = rules->period && rules->amounts >> heap <= 1 && one_in(&file->random, 4);
    if (is_long)
        for (uint64_t n = pick(&file->random, 1, 60); n > 0; n--)
            assert_true(buffer_printf(&file->text, "%u", rules->period));
    assert_true(buffer_printf(&file->text, "%0*u ", is_long ? 2 : 1, heap));
}

/* Empty heaps have no move. They spread the others over several strips and chunks. */
static void put_query(struct query_file *file)
{
    struct random *random = &file->random;
    bool is_lone = file->layout == LAYOUT_T_FLOW;
    unsigned nheaps = is_lone ? 1 : (unsigned)pick(random, 1, NHEAPS);
    uint64_t max_gap = !is_lone && one_in(random, 8) ? MAX_PADDING : 0;
    size_t places[NHEAPS] = {0};
    size_t count = 0;
    unsigned index = 0;
    for (unsigned heap = 0; heap < nheaps; heap++) {
        places[heap] = count + pick(random, 0, max_gap);
        count = places[heap] + 1;
        index += (unsigned)pick(random, 0, one_in(random, 2) ? 3 : SIDE - 1) * place_values[heap];
    }
    if (file->layout == LAYOUT_COUNTED || file->layout == LAYOUT_T_COUNTED)
        assert_true(buffer_printf(&file->text, "%zu\n", count));
    for (unsigned place = 0, heap = 0; place < count; place++)
        put_heap(file, place == places[heap] ? heap_of(index, heap++) : 0);
    if (!is_lone || one_in(random, 3))
        file->text.bytes[file->text.nbytes - 1] = '\n';

    char move[MOVE_TEXT_NBYTES];
    struct solution solution = file->solutions[index];
    spell(move, solution, places[solution.heap]);
    assert_true(buffer_printf(&file->outcomes, "%d\n", solution.wins) &&
                buffer_printf(&file->moves, "%s\n", move));
}

static void expect_answers(struct query_file *file, struct settings settings)
{
    struct grundy_game game = open_unheld(file->rules->game, &settings);
    struct result got = evaluate_text(&game, &settings, file->text.bytes, file->text.nbytes);
    const struct buffer *expected = settings.print == PRINT_MOVE ? &file->moves : &file->outcomes;
    require(!strcmp(got.output.bytes, expected->bytes),
            "%s, layout %u, print %u, %s, %u threads, chunks of %zu: '%s'\n", file->rules->game,
            file->layout, settings.print, isa_names[settings.isa], settings.threads,
            settings.chunk_nbytes, got.error.message);
    /* Agreement would mean little if the lexer had done all the work. */
    assert_true(got.shortcut_nbytes > file->text.nbytes / 4);
    buffer_free(&got.output);
    catalog_close(&game);
}

static void try_file(struct query_file *file)
{
    const unsigned nqueries = 1500;
    if (file->layout != LAYOUT_LINES && file->layout != LAYOUT_COUNTED)
        assert_true(buffer_printf(&file->text, "%u\n", nqueries));
    for (unsigned i = 0; i < nqueries; i++)
        put_query(file);
    struct settings settings = settings_default();
    settings.misere = true;
    settings.layout = file->layout;
    for (settings.threads = 1; settings.threads <= 3; settings.threads++) {
        for (size_t i = 0; i < 4; i++) {
            settings.isa = i / 2 ? machine_isa(ISA_AUTO) : ISA_SCALAR;
            settings.print = i % 2 ? PRINT_MOVE : PRINT_OUTCOME;
            settings.chunk_nbytes = pick(&file->random, 150, 700);
            expect_answers(file, settings);
        }
    }
    buffer_free(&file->text);
    buffer_free(&file->outcomes);
    buffer_free(&file->moves);
}

TEST(every_layout_agrees_with_the_search_on_the_parallel_path)
{
    for (size_t i = 0; i < COUNT_OF(all_rules); i++) {
        struct solution *solutions = search(&all_rules[i]);
        for (enum layout_kind layout = LAYOUT_LINES; layout <= LAYOUT_T_COUNTED; layout++)
            try_file(&(struct query_file){&all_rules[i], solutions, layout,
                                          .random = {10 * i + layout}});
        free(solutions);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_position_has_the_outcome_and_move_of_the_search),
        cmocka_unit_test(every_layout_agrees_with_the_search_on_the_parallel_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

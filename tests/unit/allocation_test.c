/* Makes each allocation of a query fail in turn. The linker sends the allocator's calls here. */
#include "test.h"

#include "games/position.h"

static long countdown; /* the allocation that brings it to 0 fails */

static bool is_granted(void)
{
    return countdown == 0 || --countdown > 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void *__real_malloc(size_t nbytes), *__wrap_malloc(size_t nbytes);
void *__real_calloc(size_t count, size_t nbytes), *__wrap_calloc(size_t count, size_t nbytes);
void *__real_realloc(void *old, size_t nbytes), *__wrap_realloc(void *old, size_t nbytes);

void *__wrap_malloc(size_t nbytes)
{
    return is_granted() ? __real_malloc(nbytes) : NULL;
}

void *__wrap_calloc(size_t count, size_t nbytes)
{
    return is_granted() ? __real_calloc(count, nbytes) : NULL;
}

void *__wrap_realloc(void *old, size_t nbytes)
{
    return is_granted() ? __real_realloc(old, nbytes) : NULL;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

struct question {
    const char *game;
    uint64_t max_memory_nbytes;
    uint64_t numbers[MAX_WIDTH];
};

/* All that a caller can learn of the game: a value, a move, and how far a period was sought. */
struct findings {
    uint64_t value, move, searched_to, period;
};

static bool ask(struct game *game, const struct question *question, struct findings *findings,
                grundy_error *error)
{
    struct position position;
    struct period period;
    struct play play = {0};
    if (!position_evaluate(game, question->numbers, game->width, NEED_VALUE, &position, error) ||
        !game_period(game, NEED_VALUE, UINT64_MAX, &period, error))
        return false;
    bool wins = position_find_play(game, &position, &play);
    *findings = (struct findings){position.verdict.value, wins ? play.move.choice : 0,
                                  period.proved ? 0 : period.searched_to, period.period[0]};
    return true;
}

static void fail_each_allocation(const struct question *question)
{
    struct settings settings = settings_default();
    settings.max_memory_nbytes = question->max_memory_nbytes;
    settings.threads = 1;
    struct findings expected;
    struct findings found;
    grundy_error error;
    struct game *game = open_held(question->game, &settings);
    require(ask(game, question, &expected, &error), "%s: %s\n", question->game, error.message);
    close_held(game);

    long nerrors = 0;
    for (long nth = 1, nleft = 0; nleft == 0; nth++) {
        game = open_held(question->game, &settings);
        countdown = nth;
        bool answered = ask(game, question, &found, &error);
        nleft = countdown;
        countdown = 0;
        nerrors += !answered;
        require(answered ||
                    (error.status == GRUNDY_SYSTEM_ERROR && ask(game, question, &found, &error)),
                "%s, allocation %ld: %s\n", question->game, nth, error.message);
        require(!memcmp(&found, &expected, sizeof found), "%s, allocation %ld\n", question->game,
                nth);
        close_held(game);
    }
    assert_true(nerrors > 0);
}

TEST(a_failed_allocation_is_a_system_error_and_a_retry_works)
{
    static const struct question questions[] = {
        {"vector:data/rules/two-piles.txt", 1 << 20, {1000000007, 1000000009}},
        {"vector:data/rules/diagonal.txt", 20000, {50, 60}},
        {"vector:data/rules/diagonal.txt", 20000, {150, 0}},
        {"sub:2,5,300,701", 1 << 20, {1000000007}},
        {"sub:1..900,902", 1 << 20, {1000000007}},
        {"sub:primes", 20000, {3000}},
        {"kayles", 1 << 20, {1000000007}},
        {"officers", 20000, {2000}},
    };
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        fail_each_allocation(&questions[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_allocation_is_a_system_error_and_a_retry_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What every unit test includes. */
#ifndef TESTS_TEST_H
#define TESTS_TEST_H

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#undef fail

#include "catalog/catalog.h"
#include "gen/random.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            print_error(__VA_ARGS__);                                                              \
            _fail(__FILE__, __LINE__);                                                             \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

static inline uint64_t pick(struct random *random, uint64_t low, uint64_t high)
{
    return random_in(random, (struct range){low, high});
}

static inline bool one_in(struct random *random, uint64_t n)
{
    return pick(random, 1, n) == 1;
}

static inline void *allocate(size_t count, size_t nbytes)
{
    void *memory = calloc(count + 1, nbytes);
    require(memory, "out of memory\n");
    return memory;
}

static inline struct grundy_game open_unheld(const char *text, const struct settings *settings)
{
    grundy_error error;
    struct grundy_game opened;
    require(catalog_open(&opened, text, settings, &error), "%s: %s\n", text, error.message);
    return opened;
}

static inline struct game *open_held(const char *text, const struct settings *settings)
{
    struct grundy_game opened = open_unheld(text, settings);
    struct game *game = opened.game;
    free(opened.text);
    game_hold(game);
    return game;
}

static inline void close_held(struct game *game)
{
    game_release(game);
    game_close(game);
}

static inline uint64_t value_of(struct game *game, enum need need, const uint64_t *component)
{
    grundy_error error;
    uint64_t value = 0;
    require(game_value(game, need, component, &value, &error), "%s\n", error.message);
    return value;
}

#endif

/* One move per line, such as `2 -1 0 0`. */
#include "catalog/parsers/parsers.h"
#include "catalog/parsers/rule_file.h"
#include "games/vector/rules.h"
#include "games/vector/vector.h"

static bool add_move(struct vector_rules *rules, const struct token *changes, size_t count,
                     grundy_error *error)
{
    if (rules->nmoves == MAX_MOVES)
        return fail_at(error, changes->place, "more than %d moves; that is the limit", MAX_MOVES);
    if (rules->nmoves > 0 && count != rules->width)
        return fail_at(error, changes->place,
                       "this move has %zu number%s, but the first has %u; give every move one "
                       "number per counter, and write no count at the top",
                       count, count == 1 ? "" : "s", rules->width);
    for (size_t i = 0; i < count; i++) {
        if (changes[i].number > MAX_CHANGE)
            return fail_at(error, changes[i].place,
                           "this change is too large; it may be at most %d either way", MAX_CHANGE);
        rules->moves[rules->nmoves][i] =
            (changes[i].negative ? -1 : 1) * (int32_t)changes[i].number;
    }
    rules->width = (unsigned)count;
    rules->nmoves++;
    return true;
}

static bool read_moves(struct stream *numbers, const struct head *head, void *context,
                       grundy_error *error)
{
    (void)head;
    static const char too_many[] = "more than 8 counters; put each move on a line of its own";
    struct vector_rules *rules = context;
    struct place places[MAX_MOVES];
    struct token changes[MAX_WIDTH];
    for (size_t count = 0;; places[rules->nmoves - 1] = changes->place) {
        if (!rule_file_line(numbers, changes, MAX_WIDTH, &count, too_many, error))
            return false;
        if (count == 0)
            break;
        if (!add_move(rules, changes, count, error))
            return false;
    }
    if (rules->nmoves == 0)
        return fail_at(error, lexer_place(numbers->lexer),
                       "there are no moves; list one per line, like 2 -1 0 0");
    size_t culprit = 0;
    return vector_find_weights(rules, &culprit, error) || error_place(error, places[culprit]);
}

struct game *open_vector(const char *path, const struct settings *settings, grundy_error *error)
{
    struct vector_rules rules = {0};
    static const struct rule_format format = {.syntax.signs = true, .read = read_moves};
    if (!rule_file_read(path, &format, settings, &rules, error))
        return NULL;
    struct vector_game *vector = vector_open(&rules, settings, error);
    return vector ? &vector->game : NULL;
}

#include "batch/cut.h"

#include "kernels/fold.h"
#include "output/answer_writer.h"

static inline bool open_writer(struct answer_writer *writer, const struct batch *batch,
                               size_t max_nqueries, struct answers *answers,
                               struct question *questions)
{
    return writer_open(writer, &batch->style, batch->game, max_nqueries, &answers->text, questions);
}

static inline bool close_writer(struct answer_writer *writer, struct cut *cut,
                                struct answers *answers)
{
    writer_flush(writer);
    cut->text_start = answers->text.nbytes;
    answers->text.nbytes = (size_t)(writer->out - answers->text.bytes);
    cut->text_nbytes = answers->text.nbytes - cut->text_start;
    cut->nqueries = writer->nqueries;
    cut->nwins = writer->nwins;
    return !writer->failed;
}

/* Sets the sum and the verdict from the position's running XORs. */
static inline struct position judged(const struct sum_rule *rule, struct position position,
                                     const uint64_t *xors, size_t ncomponents)
{
    if (__builtin_expect(rule == &xor_rule, 1)) {
        position.sum = xor_fold(xors, ncomponents);
        position.verdict = xor_judge(position.sum);
    } else {
        position.sum = rule->fold(xors, ncomponents);
        position.verdict = rule->judge(position.sum);
    }
    return position;
}

static inline struct position heaps_between(const struct sum_rule *rule, struct numbers numbers,
                                            size_t start, size_t end)
{
    struct position position = {numbers.values + start, end - start, .need = numbers.need};
    return judged(rule, position, numbers.xors + start, end - start);
}

static bool has_nonzero(struct numbers numbers, size_t start, size_t count)
{
    while (count > 0 && number_at(numbers, start + count - 1) == 0)
        count--;
    return count > 0;
}

/* Could the query of `count` numbers at `start` end the input? The last one may go on. */
static inline bool may_end_input(const struct batch *batch, struct numbers numbers, size_t start,
                                 size_t count)
{
    const struct until *until = &batch->until;
    return until->count > 0 && numbers.values[start] == until->numbers[0] &&
           (count >= until->count || start + count == numbers.count) &&
           !memcmp(numbers.values + start, until->numbers,
                   smaller(count, until->count) * sizeof *until->numbers);
}

/* Across lines, the numbers of --until may run on into the next query. */
static inline bool may_end_flow(const struct batch *batch, struct numbers numbers, size_t start)
{
    return may_end_input(batch, numbers, start, numbers.count - start);
}

static bool has_line_to_end_input(const struct batch *batch, struct numbers numbers, size_t start,
                                  const uint32_t *line_ends, size_t nlines)
{
    for (size_t i = 0; i < nlines; start = line_ends[i++])
        if (may_end_input(batch, numbers, start, line_ends[i] - start))
            return true;
    return start < numbers.count && may_end_flow(batch, numbers, start);
}

/* May these numbers be summed? */
static inline bool have_values(const struct batch *batch, struct numbers numbers)
{
    return game_adds_numbers(batch->game) && numbers.need == NEED_VALUE;
}

/* False if an end has a heap that may not be summed, and that may have company. */
static bool sum_the_ends(struct cut *cut, const struct batch *batch, struct numbers numbers)
{
    size_t tail = cut->tail - (cut->tail && batch->end == END_BY_COUNT);
    cut->head_has_nonzero = has_nonzero(numbers, 0, cut->head);
    cut->tail_has_nonzero = has_nonzero(numbers, numbers.count - tail, tail);
    if (!game_adds_numbers(batch->game))
        return true;
    cut->head_sum = batch->game->sum_rule->fold(numbers.xors, cut->head);
    cut->tail_sum = batch->game->sum_rule->fold(numbers.xors + numbers.count - tail, tail);
    return have_values(batch, numbers) || (cut->head <= cut->head_closes && tail == 0);
}

/* Under a whole rule, queries are answered one by one, and their text follows the cut's so far. */
static inline bool answer_whole(struct cut *cut, const struct batch *batch, const uint64_t *values,
                                size_t count, struct answers *answers)
{
    struct position position;
    grundy_error unheard; /* the assembler will meet it again, and report it */
    size_t start = answers->text.nbytes;
    if (!position_peek(batch->game, values, count, batch->lone_need, &position) ||
        !answer_position(answers, &batch->style, batch->game, &position, &unheard))
        return false;
    cut->text_nbytes += answers->text.nbytes - start;
    cut->text_start = answers->text.nbytes - cut->text_nbytes;
    cut->nqueries++;
    cut->nwins += position.verdict.wins;
    cut->ndraws += position.verdict.draws;
    return true;
}

static bool looks_up_lone(const struct game *game)
{
    return !game->whole_rule || game->whole_rule->is_only_for_sums;
}

/* Between head and tail, every query is one component. */
static bool answer_components(struct cut *cut, const struct batch *batch, struct numbers numbers,
                              struct answers *answers)
{
    const struct game *game = batch->game;
    const struct sum_rule *rule = game->sum_rule;
    size_t nqueries = (numbers.count - cut->head - cut->tail) / game->width;
    const uint64_t *values = numbers.values + cut->head;
    uint64_t *xors = numbers.xors + cut->head;
    enum need need = numbers.need;
    if (!looks_up_lone(game))
        numbers_widen(numbers);
    for (size_t i = 0; !looks_up_lone(game) && i < nqueries; i++)
        if (!answer_whole(cut, batch, values + i * game->width, game->width, answers))
            return false;
    if (!looks_up_lone(game))
        return true;
    struct answer_writer writer;
    struct question questions[MAX_QUESTIONS];
    if (!open_writer(&writer, batch, nqueries, answers, questions))
        return false;
    if (!game_adds_numbers(game)) {
        xors[0] = 0;
        if (!writer_lone_moves(&writer, values, nqueries, xors) &&
            !narrow_answer(numbers, cut->head, nqueries, &writer) &&
            game->class->look_up(game, need, numbers_widen(numbers).values + cut->head, nqueries,
                                 xors) < nqueries)
            return false;
    }
    if (writer.nqueries == nqueries)
        return close_writer(&writer, cut, answers);
    if (writer.one_letter && rule == &xor_rule)
        writer_letters(&writer, xors, nqueries);
    else if (writer.print == PRINT_GRUNDY && rule == &xor_rule)
        writer_digits(&writer, xors, nqueries);
    for (size_t i = writer.nqueries, width = game->width; i < nqueries; i++) {
        struct position position = {values + i * width, width, .need = need};
        writer_answer(&writer, judged(rule, position, xors + i, 1));
    }
    return close_writer(&writer, cut, answers);
}

static bool lines_have_width(const uint32_t *line_ends, size_t nlines, size_t start, unsigned width)
{
    uint32_t differences = 0;
    uint32_t end = (uint32_t)start + width;
    for (size_t i = 0; i < nlines; i++, end += width)
        differences |= line_ends[i] ^ end;
    return differences == 0;
}

bool cut_by_lines(struct cut *cut, const struct batch *batch, struct numbers numbers,
                  const uint32_t *line_ends, size_t nlines, bool starts_line,
                  struct answers *answers)
{
    *cut = (struct cut){0};
    if (!starts_line) {
        cut->head_closes = nlines > 0;
        cut->head = nlines ? *line_ends++ : numbers.count;
        nlines -= cut->head_closes;
    }
    cut->tail = numbers.count - (nlines ? line_ends[nlines - 1] : cut->head);
    if (numbers.nmisses ||
        (batch->until.count && has_line_to_end_input(batch, numbers, cut->head, line_ends, nlines)))
        return false;
    if (!sum_the_ends(cut, batch, numbers))
        return false;
    if (!have_values(batch, numbers) &&
        lines_have_width(line_ends, nlines, cut->head, batch->game->width))
        return answer_components(cut, batch, numbers, answers);
    if (batch->game->whole_rule && game_has_sums(batch->game)) {
        numbers_widen(numbers);
        for (size_t i = 0, start = cut->head; i < nlines; start = line_ends[i++])
            if (!answer_whole(cut, batch, numbers.values + start, line_ends[i] - start, answers))
                return false;
        return true;
    }
    if (!have_values(batch, numbers))
        return false;

    const struct sum_rule *rule = batch->game->sum_rule;
    struct answer_writer writer;
    struct question questions[MAX_QUESTIONS];
    if (!open_writer(&writer, batch, nlines, answers, questions))
        return false;
    if (writer.one_letter && rule == &xor_rule) {
        /* With only the XORs at their ends, lines are like lone components. */
        uint64_t *xors = numbers.xors + cut->head;
        for (size_t i = 0; i < nlines; i++)
            xors[i + 1] = numbers.xors[line_ends[i]];
        writer_letters(&writer, xors, nlines);
        return close_writer(&writer, cut, answers);
    }
    for (size_t i = 0, start = cut->head; i < nlines; start = line_ends[i++])
        writer_answer(&writer, heaps_between(rule, numbers, start, line_ends[i]));
    return close_writer(&writer, cut, answers);
}

/* Hops from count to count. */
static bool answer_counted(struct cut *cut, const struct batch *batch, struct numbers numbers,
                           struct answers *answers)
{
    const struct sum_rule *rule = batch->game->sum_rule;
    struct answer_writer writer;
    struct question questions[MAX_QUESTIONS];
    if (!open_writer(&writer, batch, numbers.count - cut->head, answers, questions))
        return false;
    size_t nexcused = 0;
    for (size_t at = cut->head; at < numbers.count;) {
        uint64_t count = number_at(numbers, at);
        if (may_end_flow(batch, numbers, at))
            return false;
        nexcused += nexcused < numbers.nmisses && numbers.misses[nexcused] == at;
        if (count >= numbers.count - at) {
            cut->tail = numbers.count - at;
            cut->tail_wanted = count;
            break;
        }
        if (count > 1 && numbers.need == NEED_OUTCOME)
            return false;
        at += count + 1;
        /* Moves may be sought only among numbers that the game knows. */
        if (nexcused < numbers.nmisses && numbers.misses[nexcused] < at)
            return false;
        writer_answer(&writer, heaps_between(rule, numbers, at - count, at));
    }
    return sum_the_ends(cut, batch, numbers) && nexcused == numbers.nmisses &&
           cut->tail_wanted < LEAST_STAND_IN && close_writer(&writer, cut, answers);
}

/* The same under a whole rule, where a count may be of components with several numbers. */
static bool answer_counted_whole(struct cut *cut, const struct batch *batch, struct numbers numbers,
                                 struct answers *answers)
{
    for (size_t at = cut->head; at < numbers.count;) {
        uint64_t count = saturating_multiply(numbers.values[at], batch->game->width);
        if (may_end_flow(batch, numbers, at) || count >= LEAST_STAND_IN)
            return false;
        if (count >= numbers.count - at) {
            cut->tail = numbers.count - at;
            cut->tail_wanted = count;
            break;
        }
        if (!answer_whole(cut, batch, numbers.values + at + 1, count, answers))
            return false;
        at += count + 1;
    }
    return sum_the_ends(cut, batch, numbers);
}

bool cut_by_size(struct cut *cut, const struct batch *batch, struct numbers numbers,
                 uint64_t missing, struct answers *answers)
{
    *cut = (struct cut){.head = smaller(missing, numbers.count),
                        .head_closes = missing > 0 && missing <= numbers.count};
    if (batch->end == END_BY_COUNT)
        return (batch->game->whole_rule ? answer_counted_whole : answer_counted)(cut, batch,
                                                                                 numbers, answers);
    cut->tail = (numbers.count - cut->head) % batch->game->width;
    for (size_t at = cut->head; batch->until.count && at < numbers.count; at += batch->game->width)
        if (may_end_flow(batch, numbers, at))
            return false;
    return !numbers.nmisses && sum_the_ends(cut, batch, numbers) &&
           answer_components(cut, batch, numbers, answers);
}

/* People put a count at the start of a line, and its heaps on that line or the next. */
uint64_t cut_guess_missing(struct numbers numbers, const uint32_t *line_ends, size_t nlines)
{
    enum { LINES_TO_READ = 32, QUERIES_TO_TRUST = 3 };
    size_t line = nlines - smaller(nlines, LINES_TO_READ);
    size_t streak = 0;
    while (line + 2 < nlines) {
        uint64_t end = line_ends[line] + 1 + number_at(numbers, line_ends[line]);
        line += end == line_ends[line + 2] ? 2 : 1;
        streak = end == line_ends[line] ? streak + 1 : 0;
    }
    if (streak < QUERIES_TO_TRUST)
        return NO_GUESS;
    uint64_t at = line_ends[line];
    while (at < numbers.count && number_at(numbers, at) < LEAST_STAND_IN)
        at += number_at(numbers, at) + 1;
    return at < numbers.count ? NO_GUESS : at - numbers.count;
}

uint64_t cut_next_missing(const struct cut *cut, uint64_t missing)
{
    return cut->tail ? cut->tail_wanted - (cut->tail - 1) : missing - cut->head;
}

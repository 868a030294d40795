#include "batch/cut.h"

#include "kernels/fold.h"

/* Appends answers to text that has room for them. */
struct pen {
    const struct batch *batch;
    enum print print;
    bool one_letter; /* each outcome word is one byte and a line end */
    char *out;
    uint64_t nqueries, nwins;
};

static inline bool pen_open(struct pen *pen, const struct batch *batch, size_t max_nqueries,
                            struct answers *answers)
{
    size_t nbytes = max_nqueries * style_max_nbytes(&batch->style, batch->game);
    *pen = (struct pen){.batch = batch,
                        .print = batch->style.print,
                        .one_letter =
                            batch->style.word_nbytes[0] == 2 && batch->style.word_nbytes[1] == 2,
                        .out = buffer_reserve(&answers->text, nbytes)};
    return pen->out;
}

static inline void pen_answer(struct pen *pen, struct position position)
{
    const struct style *style = &pen->batch->style;
    if (pen->one_letter) {
        memcpy(pen->out, style->words[position.value != 0], 2);
        pen->out += 2;
    } else if (pen->print == PRINT_GRUNDY && position.value < 10) {
        *pen->out++ = (char)('0' + position.value);
        *pen->out++ = '\n';
    } else if (pen->print == PRINT_OUTCOME) {
        pen->out = put_word(pen->out, style, position.value != 0);
    } else if (pen->print != PRINT_COUNT) {
        struct position copy = position; /* so that the other cases need not store it */
        pen->out = put_answer(pen->out, style, pen->batch->game, &copy);
    }
    pen->nqueries++;
    pen->nwins += position.value != 0;
}

static inline bool pen_close(const struct pen *pen, struct cut *cut, struct answers *answers)
{
    cut->text_start = answers->text.nbytes;
    answers->text.nbytes = (size_t)(pen->out - answers->text.bytes);
    cut->text_nbytes = answers->text.nbytes - cut->text_start;
    cut->nqueries = pen->nqueries;
    cut->nwins = pen->nwins;
    return true;
}

static inline struct position sum_between(struct numbers numbers, size_t start, size_t end)
{
    return (struct position){numbers.values + start, end - start,
                             numbers.xors[end] ^ numbers.xors[start], NEED_VALUE};
}

static void note_sums(struct cut *cut, const struct batch *batch, struct numbers numbers)
{
    if (!game_has_sums(batch->game))
        return;
    size_t tail_start = numbers.count - cut->tail + (cut->tail && batch->end == END_BY_COUNT);
    cut->head_value = sum_between(numbers, 0, cut->head).value;
    cut->tail_value = sum_between(numbers, tail_start, numbers.count).value;
}

/* The commonest answers, in a loop that compilers vectorise. */
static inline void pen_letters(struct pen *pen, const uint64_t *restrict xors, size_t count)
{
    uint16_t lines[2];
    memcpy(&lines[0], pen->batch->style.words[0], sizeof *lines);
    memcpy(&lines[1], pen->batch->style.words[1], sizeof *lines);
    char *restrict out = pen->out;
    uint32_t nwins = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t value = xors[i + 1] ^ xors[i];
        bool win = (uint32_t)(value | value >> 32);
        uint16_t line = win ? lines[1] : lines[0];
        memcpy(out + 2 * i, &line, sizeof line);
        nwins += win;
    }
    pen->out += 2 * count;
    pen->nqueries += count;
    pen->nwins += nwins;
}

/* Between head and tail, every query is one component. */
static bool answer_components(struct cut *cut, const struct batch *batch, struct numbers numbers,
                              struct answers *answers)
{
    const struct game *game = batch->game;
    size_t nqueries = (numbers.count - cut->head - cut->tail) / game->width;
    const uint64_t *values = numbers.values + cut->head;
    uint64_t *xors = numbers.xors + cut->head;
    enum need need = game_has_sums(game) ? NEED_VALUE : batch->style.need;
    if (!game_has_sums(game)) {
        xors[0] = 0;
        if (game->class->look_up(game, need, values, nqueries, xors) < nqueries)
            return false;
    }
    struct pen pen;
    if (!pen_open(&pen, batch, nqueries, answers))
        return false;
    if (pen.one_letter)
        pen_letters(&pen, xors, nqueries);
    for (size_t i = pen.nqueries, width = game->width; i < nqueries; i++)
        pen_answer(&pen, (struct position){values + i * width, width, xors[i + 1] ^ xors[i], need});
    return pen_close(&pen, cut, answers);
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
    if (numbers.nmisses)
        return false;
    note_sums(cut, batch, numbers);
    if (!game_has_sums(batch->game))
        return lines_have_width(line_ends, nlines, cut->head, batch->game->width) &&
               answer_components(cut, batch, numbers, answers);

    struct pen pen;
    if (!pen_open(&pen, batch, nlines, answers))
        return false;
    for (size_t i = 0, start = cut->head; i < nlines; start = line_ends[i++])
        pen_answer(&pen, sum_between(numbers, start, line_ends[i]));
    return pen_close(&pen, cut, answers);
}

/* Hops from count to count. */
static bool answer_counted(struct cut *cut, const struct batch *batch, struct numbers numbers,
                           struct answers *answers)
{
    struct pen pen;
    if (!pen_open(&pen, batch, numbers.count - cut->head, answers))
        return false;
    size_t nexcused = 0;
    for (size_t at = cut->head; at < numbers.count;) {
        uint64_t count = numbers.values[at];
        nexcused += nexcused < numbers.nmisses && numbers.misses[nexcused] == at;
        if (count >= numbers.count - at) {
            cut->tail = numbers.count - at;
            cut->tail_wanted = count;
            break;
        }
        at += count + 1;
        /* Moves may be sought only among numbers that the game knows. */
        if (nexcused < numbers.nmisses && numbers.misses[nexcused] < at)
            return false;
        pen_answer(&pen, sum_between(numbers, at - count, at));
    }
    note_sums(cut, batch, numbers);
    return nexcused == numbers.nmisses && cut->tail_wanted < LEAST_STAND_IN &&
           pen_close(&pen, cut, answers);
}

bool cut_by_size(struct cut *cut, const struct batch *batch, struct numbers numbers,
                 uint64_t missing, struct answers *answers)
{
    *cut = (struct cut){.head = smaller(missing, numbers.count),
                        .head_closes = missing > 0 && missing <= numbers.count};
    if (batch->end == END_BY_COUNT)
        return answer_counted(cut, batch, numbers, answers);
    cut->tail = (numbers.count - cut->head) % batch->game->width;
    return numbers.nmisses == 0 && answer_components(cut, batch, numbers, answers);
}

/* People put a count at the start of a line, and its heaps on that line or the next. */
uint64_t cut_guess_missing(struct numbers numbers, const uint32_t *line_ends, size_t nlines)
{
    enum { LINES_TO_READ = 32, QUERIES_TO_TRUST = 3 };
    size_t line = nlines - smaller(nlines, LINES_TO_READ);
    size_t streak = 0;
    while (line + 2 < nlines) {
        uint64_t end = line_ends[line] + 1 + numbers.values[line_ends[line]];
        line += end == line_ends[line + 2] ? 2 : 1;
        streak = end == line_ends[line] ? streak + 1 : 0;
    }
    if (streak < QUERIES_TO_TRUST)
        return NO_GUESS;
    uint64_t at = line_ends[line];
    while (at < numbers.count && numbers.values[at] < LEAST_STAND_IN)
        at += numbers.values[at] + 1;
    return at < numbers.count ? NO_GUESS : at - numbers.count;
}

uint64_t cut_next_missing(const struct cut *cut, uint64_t missing)
{
    return cut->tail ? cut->tail_wanted - (cut->tail - 1) : missing - cut->head;
}

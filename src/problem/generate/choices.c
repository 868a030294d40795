#include "problem/generate/choices.h"

#include "base/hash_table.h"

enum { ATTEMPTS_PER_DOUBLING = 4, PATIENT_ATTEMPTS = 32, MAX_SMALL_DIGITS = 18 };

/* The numbers to draw from: of `last` + 1, the first `nlow` begin the interval, and the rest end
 * it. */
struct window_of_choice {
    struct interval interval;
    uint64_t last, nlow;
};

static uint64_t slack_after(uint64_t nattempts)
{
    uint64_t nbits = (nattempts + ATTEMPTS_PER_DOUBLING - 1) / ATTEMPTS_PER_DOUBLING;
    return nbits < 64 ? (UINT64_C(1) << nbits) - 1 : UINT64_MAX;
}

static uint64_t scale_now(const struct chooser *chooser)
{
    return saturating_add(
        chooser->scale,
        slack_after(chooser->nattempts - smaller(chooser->nattempts, PATIENT_ATTEMPTS)));
}

/* It holds at least `nspare` + 1 numbers. */
static struct window_of_choice window_for(struct chooser *chooser, struct interval interval,
                                          uint64_t nspare, enum fill fill)
{
    uint64_t width = smaller((uint64_t)interval.high - (uint64_t)interval.low, scale_now(chooser));
    /* Limits that have been so hard to meet are most often met by small numbers. */
    if (chooser->nattempts > 4 * PATIENT_ATTEMPTS && random_next(&chooser->random) % 4 == 0)
        width >>= random_in(&chooser->random, (struct range){0, highest_bit(width | 1)});
    /* The largest that the other limits allow is found by stepping down. */
    bool steps_down =
        fill == FILL_MAX && chooser->nattempts > 0 && random_next(&chooser->random) % 4 > 0;
    for (uint64_t i = 0; steps_down && width > 0 && i < chooser->nattempts; i += 2)
        width -= width / 16 + 1;
    width = larger(width, nspare);
    interval.high = (int64_t)((uint64_t)interval.low + width);
    uint64_t slack = slack_after(chooser->nattempts);
    uint64_t last =
        saturating_add(nspare, fill == FILL_MAX && chooser->nattempts <= 4 * PATIENT_ATTEMPTS
                                   ? smaller(slack, width / 16 + 1)
                                   : slack);
    last = fill == FILL_RANDOM ? width
                               : smaller(width, saturating_add(last, fill == FILL_EDGES ? 3 : 0));
    return (struct window_of_choice){interval, last,
                                     fill == FILL_MAX     ? 0
                                     : fill == FILL_EDGES ? last / 2 + 1
                                                          : UINT64_MAX};
}

static int64_t number_at(struct window_of_choice window, uint64_t index)
{
    return (int64_t)(index < window.nlow ? (uint64_t)window.interval.low + index
                                         : (uint64_t)window.interval.high - (window.last - index));
}

static int64_t draw_from(struct chooser *chooser, struct window_of_choice window)
{
    return number_at(window, random_in(&chooser->random, (struct range){0, window.last}));
}

int64_t draw_instead(struct chooser *chooser, struct interval interval, enum fill fill,
                     uint64_t nattempts)
{
    const uint64_t before = chooser->nattempts;
    chooser->nattempts = nattempts;
    const int64_t number = draw_from(chooser, window_for(chooser, interval, 0, fill));
    chooser->nattempts = before;
    return number;
}

static int64_t recall(struct chooser *chooser, size_t at, struct interval interval)
{
    chooser->lacks_memory |=
        chooser->intervals && !buffer_append(chooser->intervals, &interval, sizeof interval);
    int64_t choice = at < buffer_count(&chooser->tape) ? tape_choices(&chooser->tape)[at] : 0;
    return choice < interval.low ? interval.low : choice > interval.high ? interval.high : choice;
}

static int64_t record(struct chooser *chooser, int64_t choice)
{
    if (chooser->at < buffer_count(&chooser->tape))
        tape_choices(&chooser->tape)[chooser->at] = choice;
    else
        chooser->lacks_memory |= !buffer_push(&chooser->tape, (uint64_t)choice);
    chooser->at++;
    return choice;
}

int64_t choose_number(struct chooser *chooser, struct interval interval, enum fill fill)
{
    return record(chooser, is_fresh(chooser)
                               ? draw_from(chooser, window_for(chooser, interval, 0, fill))
                               : recall(chooser, chooser->at, interval));
}

int64_t choose_evenly(struct chooser *chooser, struct interval interval)
{
    struct window_of_choice all = {interval, (uint64_t)interval.high - (uint64_t)interval.low,
                                   UINT64_MAX};
    return record(chooser, is_fresh(chooser) ? draw_from(chooser, all)
                                             : recall(chooser, chooser->at, interval));
}

uint64_t choose_bits(struct chooser *chooser, uint64_t mask)
{
    return (uint64_t)choose_evenly(chooser, (struct interval){0, (int64_t)(mask & INT64_MAX)});
}

/* A number that has come before gives way to the least one that has not. */
static bool make_distinct(int64_t *items, size_t count, int64_t least)
{
    struct hash_table seen = {0};
    bool added = true;
    for (size_t i = 0; added && i < count; i++) {
        while (hash_table_find(&seen, (const uint64_t *)&items[i], 1))
            items[i] = least++;
        added = hash_table_add(&seen, (const uint64_t *)&items[i], 1, 0);
    }
    hash_table_free(&seen);
    return added;
}

static bool draw_array(struct chooser *chooser, struct window_of_choice window, size_t count,
                       bool is_distinct, int64_t *items)
{
    if (is_distinct && !random_distinct(&chooser->random, (struct range){0, window.last}, count,
                                        (uint64_t *)items))
        return false;
    for (size_t i = 0; i < count; i++)
        items[i] = is_distinct ? number_at(window, (uint64_t)items[i]) : draw_from(chooser, window);
    return true;
}

struct wheel {
    uint64_t turn, last;
};

bool odometer_advance(struct odometer *odometer)
{
    struct wheel *wheels = buffer_items(&odometer->wheels);
    size_t count = odometer->at;
    while (count > 0 && wheels[count - 1].turn == wheels[count - 1].last)
        count--;
    if (count > 0)
        wheels[count - 1].turn++;
    odometer->wheels.nbytes = count * sizeof *wheels;
    odometer->at = 0;
    return count > 0;
}

static bool read_wheel(struct odometer *odometer, struct interval interval, int64_t *number)
{
    if (odometer->at == odometer->wheels.nbytes / sizeof(struct wheel) &&
        !buffer_append(&odometer->wheels, &(struct wheel){0}, sizeof(struct wheel)))
        return false;
    struct wheel *wheel = (struct wheel *)buffer_items(&odometer->wheels) + odometer->at++;
    wheel->last = (uint64_t)interval.high - (uint64_t)interval.low;
    wheel->turn = smaller(wheel->turn, wheel->last);
    *number = (int64_t)(odometer->falls ? (uint64_t)interval.high - wheel->turn
                                        : (uint64_t)interval.low + wheel->turn);
    return true;
}

/* Each array comes once. Distinct items in any order are read as Lehmer's code. */
static bool read_wheels(struct odometer *odometer, struct interval interval, size_t count,
                        bool is_distinct, bool is_sorted, int64_t *items)
{
    for (size_t i = 0; i < count; i++) {
        struct interval left = interval;
        if (is_sorted && i > 0)
            left.low = items[i - 1] + is_distinct;
        if (is_distinct)
            left.high -= (int64_t)(is_sorted ? count - 1 - i : i);
        if (!read_wheel(odometer, left, &items[i]))
            return false;
    }
    for (size_t i = is_distinct && !is_sorted ? count : 0; i-- > 0;)
        for (size_t j = i + 1; j < count; j++)
            items[j] += items[j] >= items[i];
    return true;
}

void choose_array(struct chooser *chooser, struct interval interval, size_t count, bool is_distinct,
                  enum order order, enum fill fill, struct buffer *list)
{
    int64_t *items = buffer_reserve(list, count * sizeof *items);
    bool made = items;
    if (made && chooser->odometer) {
        made =
            read_wheels(chooser->odometer, interval, count, is_distinct, order != ORDER_ANY, items);
    } else if (made && count > 0 && is_fresh(chooser)) {
        made = draw_array(chooser, window_for(chooser, interval, is_distinct ? count - 1 : 0, fill),
                          count, is_distinct, items);
    } else if (made) {
        for (size_t i = 0; i < count; i++)
            items[i] = recall(chooser, chooser->at + i, interval);
        made = !is_distinct || make_distinct(items, count, interval.low);
    }
    chooser->lacks_memory |= !made;
    if (!made)
        return;
    if (order != ORDER_ANY)
        sort_integers(items, count);
    for (size_t i = 0; i < count; i++)
        record(chooser, items[i]);
    list->nbytes += count * sizeof *items;
}

static struct long_number number_of(const char *digits)
{
    uint64_t small = 0;
    digits += strspn(digits, "0");
    if (!*digits || (decimal_parse(digits, &small) && small <= INT64_MAX))
        return (struct long_number){.small = (int64_t)small};
    return (struct long_number){INT64_MAX, digits, strlen(digits)};
}

static size_t length_of(struct long_number number)
{
    return number.digits ? number.ndigits : decimal_length((uint64_t)number.small);
}

/* The number plus 1 or -1, spelled with a leading zero for the carry. */
static void spell_step(char *out, struct long_number number, int step)
{
    size_t length = length_of(number);
    if (number.digits)
        memmove(out + 1, number.digits, length);
    else
        decimal_put(out + 1, (uint64_t)number.small);
    *out = '0';
    out[length + 1] = 0;
    for (; out[length] == (step > 0 ? '9' : '0'); length--)
        out[length] = step > 0 ? '0' : '9';
    out[length] = (char)(out[length] + step);
}

static void spell_random(char *out, size_t length, struct random random)
{
    for (size_t i = 0; i < length; i++)
        out[i] = (char)('0' + random_in(&random, (struct range){i == 0, 9}));
    out[length] = 0;
}

/* Of all numbers up to 10^1000, nearly all have 1000 digits. Tests want every length. */
static struct long_number draw_long(struct chooser *chooser, struct long_number low,
                                    struct long_number high, char *out)
{
    size_t length = (size_t)choose_evenly(
        chooser, (struct interval){(int64_t)length_of(low), (int64_t)length_of(high)});
    if (length <= MAX_SMALL_DIGITS) {
        int64_t least = length == 1 ? 0 : (int64_t)powers_of_ten[length - 1];
        least = chooser->is_replay || least < low.small ? low.small : least;
        return (struct long_number){
            .small = choose_evenly(chooser,
                                   (struct interval){least, (int64_t)powers_of_ten[length] - 1})};
    }
    spell_random(out, length, (struct random){choose_bits(chooser, UINT64_MAX)});
    if (long_compare(number_of(out), high) > 0)
        out[length - 1] = 0;
    return long_compare(number_of(out), low) < 0 ? low : number_of(out);
}

struct long_number choose_long(struct chooser *chooser, struct long_number low,
                               struct long_number high, struct buffer *digits)
{
    enum { NEAR_LOW, ABOVE_LOW, ANYWHERE, BELOW_HIGH, AT_HIGH };
    static const int64_t ways[][4] = {[FILL_RANDOM] = {ANYWHERE, ANYWHERE, ANYWHERE, ANYWHERE},
                                      [FILL_MAX] = {AT_HIGH, AT_HIGH, AT_HIGH, AT_HIGH},
                                      [FILL_EDGES] = {NEAR_LOW, ABOVE_LOW, BELOW_HIGH, AT_HIGH}};
    int64_t way = recall(chooser, chooser->at, (struct interval){NEAR_LOW, AT_HIGH});
    bool is_scaled = scale_now(chooser) < INT64_MAX;
    if (is_fresh(chooser) && !is_scaled) {
        bool loosens = chooser->nattempts > 0 && random_next(&chooser->random) % 2;
        enum fill fill = loosens && chooser->fill != FILL_MIN ? FILL_RANDOM : chooser->fill;
        way = ways[fill][random_next(&chooser->random) % 4];
    }
    record(chooser, way);
    digits->nbytes = 0;
    char *out = buffer_reserve(digits, high.ndigits + DECIMAL_MAX_DIGITS + 4);
    chooser->lacks_memory |= !out;
    if (way == NEAR_LOW && !low.digits)
        return (struct long_number){.small = choose_number(chooser,
                                                           (struct interval){low.small, INT64_MAX},
                                                           is_scaled ? chooser->fill : FILL_MIN)};
    if (!out || way == NEAR_LOW || way == AT_HIGH || long_compare(low, high) == 0)
        return way == AT_HIGH ? high : low;
    if (way == ANYWHERE)
        return draw_long(chooser, low, high, out);
    spell_step(out, way == ABOVE_LOW ? low : high, way == ABOVE_LOW ? 1 : -1);
    return number_of(out);
}

struct long_number step_long(struct chooser *chooser, struct long_number number, int step,
                             struct buffer *digits)
{
    if (chooser->lacks_memory)
        return number;
    spell_step(digits->bytes, number, step);
    return number_of(digits->bytes);
}

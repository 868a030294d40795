#include "text/scan/scanner.h"

#include "base/platform.h"
#include "text/scan/plain_rows.h"

enum {
    MAX_FUSED_STRIPS = 16, /* the fused kernel keeps nothing per number, so it can take more */
    LONG_RUN_NBYTES = 64,
    STRETCHES_PER_TRIAL = 32 /* then a faster tier gets another chance */
};

struct scan_rules scan_rules_of(const struct lexer *lexer, const struct settings *settings)
{
    struct scan_rules rules = {.model = *lexer, .strip_nbytes = STRIP_NBYTES};
    rules.model.held = (struct buffer){0};
    lexer_settle(&rules.model);
    if (settings->chunk_nbytes)
        rules.strip_nbytes = smaller(STRIP_NBYTES, settings->chunk_nbytes / 3 + 1);
    return rules;
}

static const struct kernel *kernel_of(const struct scanner *scanner)
{
    return scanner->rules->model.kernel;
}

static const struct row_shape *shape_of(const struct scanner *scanner)
{
    return &scanner->rules->model.shape;
}

static size_t room(const struct scanner *scanner, size_t most)
{
    return smaller((size_t)(scanner->end - scanner->at), most);
}

static bool starts_line(const struct scanner *scanner, const char *number)
{
    while (number > scanner->start + 1 && (number[-1] == ' ' || number[-1] == '\t'))
        number--;
    return is_break(number[-1]);
}

static bool take(struct scanner *scanner, struct stretch *stretch, enum stretch_kind kind,
                 const char *end)
{
    *stretch = (struct stretch){.kind = kind,
                                .bytes = scanner->at,
                                .extent.nbytes = (size_t)(end - scanner->at),
                                .modulus = scanner->fold->modulus.value};
    scanner->at = end;
    scanner->in_long_number = false;
    return true;
}

/* Is `first` followed anywhere by a byte from `low` to `high`? It also reads the byte at `end`. */
static bool has_pair(const char *at, const char *end, char first, char low, char high)
{
    uint8_t found = 0;
    for (size_t i = 0; i < (size_t)(end - at); i++)
        found |= (at[i] == first) & ((uint8_t)(at[i + 1] - low) <= (uint8_t)(high - low));
    return found;
}

static bool has_text(const char *at, const char *end, const char *text)
{
    return find_bytes(at, (size_t)(end - at), text, strlen(text));
}

static bool may_lack_label(const char *at, const char *end)
{
    /* Blanks, quotes and separators all come before the digits, but for the semicolon. */
    for (const char *line_end = "\n\r"; *line_end; line_end++)
        if (has_pair(at, end, *line_end, '\t', '\t') || has_pair(at, end, *line_end, ' ', ',') ||
            has_pair(at, end, *line_end, ';', ';'))
            return true;
    return false;
}

/* Some heads make forms ambiguous that the faster readers let pass. */
static bool needs_lexer(const struct row_shape *shape, const char *at, const char *end)
{
    return (shape->has_spaced_commas && has_pair(at, end, ',', '0', '9')) ||
           (shape->needs_labels && may_lack_label(at - 1, end - 1)) ||
           (shape->may_be_undirected &&
            (has_text(at, end, UNDIRECTED_END) || has_text(at, end, "NDIRECTED")));
}

static bool take_read(struct scanner *scanner, struct stretch *stretch, enum stretch_kind kind,
                      const char *end, uint64_t nbreaks)
{
    const struct strip *strip = &scanner->strip;
    const char *start = scanner->at;
    if (needs_lexer(shape_of(scanner), start, end))
        return take(scanner, stretch, STRETCH_TEXT, end);
    take(scanner, stretch, kind, end);
    stretch->starts_line = starts_line(scanner, start);
    stretch->extent.nbreaks = nbreaks;
    stretch->extent.ends_line = starts_line(scanner, end);
    if (kind == STRETCH_NUMBERS)
        stretch->extent.last_line_count =
            strip->count - (strip->nlines ? strip->line_ends[strip->nlines - 1] : 0);
    if (nbreaks) {
        const char *feed = find_last_byte(start, '\n', (size_t)(end - start));
        const char *line = feed ? feed + 1 : start;
        const char *cr = find_last_byte(line, '\r', (size_t)(end - line));
        stretch->extent.last_line_nbytes = (size_t)(end - (cr ? cr + 1 : line));
    }
    return true;
}

static bool reserve_strip(struct scanner *scanner, struct buffer *numbers, size_t capacity)
{
    struct strip *strip = &scanner->strip;
    *strip = (struct strip){
        .may_be_narrow = scanner->may_be_narrow,
        .numbers = buffer_reserve(numbers, capacity * sizeof *strip->numbers),
        .line_ends = buffer_reserve(&scanner->scratch, capacity * sizeof *strip->line_ends)};
    scanner->out_of_memory |= !strip->numbers || !strip->line_ends;
    return !scanner->out_of_memory;
}

static bool scan(struct scanner *scanner, struct buffer *numbers, struct plain_text text)
{
    return reserve_strip(scanner, numbers, strip_capacity(text.nbytes)) &&
           kernel_of(scanner)->scan(text, scanner->fold, &scanner->strip);
}

static bool fuse(struct scanner *scanner, struct plain_text text)
{
    size_t max_nlines = text.nbytes / (2 * scanner->rules->fused_width);
    scanner->outcomes =
        (struct outcomes){.wins = buffer_reserve(&scanner->scratch, max_nlines + KERNEL_SLACK)};
    return scanner->outcomes.wins && scanner->rules->fused(text, &scanner->outcomes);
}

static bool change_tier(struct scanner *scanner, enum tier tier)
{
    scanner->tier = tier;
    scanner->nstretches = 0;
    scanner->fused_nstrips = 1;
    return false;
}

/* Goes on in or after a number that no strip holds. */
static bool take_odd_number(struct scanner *scanner, struct stretch *stretch)
{
    const struct kernel *kernel = kernel_of(scanner);
    if (scanner->in_long_number && scanner->fold->modulus.value) {
        uint64_t residue = 0;
        take(scanner, stretch, STRETCH_DIGITS,
             kernel_fold_run(kernel, scanner->fold, &residue, scanner->at, scanner->end));
        stretch->residue = residue;
        return true;
    }
    /* These first digits let the lexer see that the number is large, and choose a fold. */
    size_t ndigits = kernel->span_digits(
        scanner->at, room(scanner, scanner->fold->modulus.value ? LONG_RUN_NBYTES : SIZE_MAX));
    const char *end = scanner->at + ndigits;
    bool is_long = end < scanner->end && is_digit(*end);
    take(scanner, stretch, STRETCH_TEXT, skip_to_digit(end, scanner->end));
    scanner->in_long_number = is_long;
    return true;
}

static struct plain_text text_to(const struct scanner *scanner, const char *end)
{
    return (struct plain_text){scanner->at, (size_t)(end - scanner->at),
                               lexer_gap(&scanner->rules->model)};
}

static bool take_fused_lines(struct scanner *scanner, struct stretch *stretch)
{
    size_t nbytes = room(scanner, scanner->fused_nstrips * scanner->rules->strip_nbytes);
    const char *last = scanner->at + nbytes - 1;
    while (!is_digit(*last))
        last--;
    const char *feed = find_last_byte(scanner->at, '\n', (size_t)(last - scanner->at));
    const char *end = feed ? skip_to_digit(feed, scanner->end) : scanner->at;
    scanner->unfused_until = end;
    scanner->fused_nstrips = smaller(2 * scanner->fused_nstrips, MAX_FUSED_STRIPS);
    if (feed && !fuse(scanner, text_to(scanner, end)))
        return change_tier(scanner, kernel_of(scanner)->tidy ? TIER_TIDY : TIER_KERNEL);
    return feed && take_read(scanner, stretch, STRETCH_OUTCOMES, end, scanner->outcomes.nbreaks);
}

/* The start of the last number that begins within a strip. We are at the start of one. */
static const char *end_of_strip(const struct scanner *scanner)
{
    size_t nbytes = room(scanner, scanner->rules->strip_nbytes);
    const char *last = scanner->at + nbytes - 1;
    /* The next strip's end will be read long before the text that leads to it. */
    const char *next_last = scanner->at + room(scanner, 2 * nbytes) - 1;
    __builtin_prefetch(next_last);
    __builtin_prefetch(next_last - KERNEL_LOOKBEHIND);
    if (scanner->rules->fused && scanner->at >= scanner->unfused_until) {
        /* Stop at the next line, where the fused kernel can take over. */
        const char *feed = memchr(scanner->at, '\n', nbytes);
        if (feed && starts_line(scanner, skip_to_digit(feed, last)))
            last = skip_to_digit(feed, last);
    }
    while (!is_digit(*last))
        last--;
    return last - kernel_of(scanner)->span_digits_back(last, (size_t)(last - scanner->at));
}

/* These return false after they have changed the tier. */
static bool next_by_kernel(struct scanner *scanner, struct buffer *numbers, struct stretch *stretch)
{
    const char *at = scanner->at;
    if (!is_digit(*at) || is_digit(at[-1]) || (unsigned char)at[-1] >= 0x80)
        return take_odd_number(scanner, stretch);
    bool may_fuse =
        scanner->rules->fused && at >= scanner->unfused_until && starts_line(scanner, at);
    if (!(may_fuse && take_fused_lines(scanner, stretch))) {
        if (scanner->tier != TIER_KERNEL)
            return false;
        const char *end = end_of_strip(scanner);
        if (end == at)
            return take_odd_number(scanner, stretch);
        if (!scan(scanner, numbers, text_to(scanner, end)))
            return change_tier(scanner, TIER_TIDY);
        take_read(scanner, stretch, STRETCH_NUMBERS, end, scanner->strip.nbreaks);
    }
    return stretch->is_plain = true;
}

/* Does a row begin here that has a number, or else an error? Needs ROWS_SLACK bytes after it. */
static bool starts_row(const struct scanner *scanner, const char *at)
{
    if (!is_break(at[-1]))
        return false;
    for (size_t i = 0; i < ROWS_SLACK - 2 && (*at == ' ' || *at == '\t'); i++)
        at++;
    if (shape_of(scanner)->chosen.count)
        return at[*at == '"'] > ' ' && !strchr("#%,;\"", at[*at == '"']);
    return is_digit(at[*at == '"']) || at[*at == '"'] == '+';
}

static bool starts_cell(const struct scanner *scanner, const char *at)
{
    char before = at[-1];
    char separator = scanner->rules->model.separator;
    return (before == separator || before == ' ' || before == '\t') &&
           (is_digit(at[*at == '"']) || at[*at == '"'] == '+') && !starts_line(scanner, at);
}

typedef bool boundary_fn(const struct scanner *scanner, const char *at);

/* The last such place after the scanner's and up to `last`, or NULL. */
static inline const char *find_last(const struct scanner *scanner, const char *last,
                                    boundary_fn *is_one)
{
    while (last > scanner->at && !is_one(scanner, last))
        last--;
    return last > scanner->at ? last : NULL;
}

static inline const char *find_first(const struct scanner *scanner, const char *at,
                                     const char *last, boundary_fn *is_one)
{
    while (at <= last && !is_one(scanner, at))
        at++;
    return at <= last ? at : NULL;
}

static bool take_plain_rows(struct scanner *scanner, struct buffer *numbers, struct rows_text text,
                            struct stretch *stretch)
{
    struct plain_rows plain;
    if (!plain_rows_make(&plain, &scanner->rules->model, text, &scanner->plain))
        return false;
    if (scanner->rules->fused && text.starts_line && text.ends_line)
        return fuse(scanner, plain.text) &&
               plain_rows_fit(&plain, scanner->outcomes.count, scanner->rules->fused_width,
                              scanner->rules->fused_width) &&
               take_read(scanner, stretch, STRETCH_OUTCOMES, text.end, plain.counts.nbreaks);
    return scan(scanner, numbers, plain.text) && plain_rows_fit_strip(&plain, &scanner->strip) &&
           take_read(scanner, stretch, STRETCH_NUMBERS, text.end, plain.counts.nbreaks);
}

static bool take_rows(struct scanner *scanner, struct buffer *numbers, struct rows_text text,
                      struct stretch *stretch)
{
    if (!reserve_strip(scanner, numbers, rows_capacity((size_t)(text.end - text.bytes))) ||
        !rows_read(&scanner->spare, text, scanner->fold, &scanner->strip))
        return take(scanner, stretch, STRETCH_TEXT, text.end);
    return take_read(scanner, stretch, STRETCH_NUMBERS, text.end, scanner->strip.nbreaks);
}

/* Whole rows if it can. A longer row is cut between cells, unless their count matters. */
static bool next_untidy(struct scanner *scanner, struct buffer *numbers, struct stretch *stretch)
{
    const char *at = scanner->at;
    if (scanner->end - at <= ROWS_SLACK)
        return take(scanner, stretch, STRETCH_TEXT, scanner->end);
    const char *last = scanner->end - ROWS_SLACK;
    const char *near = at + smaller((size_t)(last - at), scanner->rules->strip_nbytes);
    bool may_cut_rows = !shape_of(scanner)->chosen.count && !shape_of(scanner)->ntabs;
    struct rows_text text = {
        .bytes = at, .starts_line = starts_row(scanner, at), .ends_line = true};
    text.end = text.starts_line ? find_last(scanner, near, starts_row)
                                : find_first(scanner, at, near, starts_row);
    bool has_start = text.starts_line || (may_cut_rows && !text.end && starts_cell(scanner, at));
    if (!text.end && may_cut_rows) {
        text.end = has_start ? find_last(scanner, near, starts_cell)
                             : find_first(scanner, at, near, starts_cell);
        text.ends_line = false;
    }
    if (!text.end && may_cut_rows) {
        change_tier(scanner, TIER_KERNEL);
        return take_odd_number(scanner, stretch);
    }
    text.end = text.end ? text.end : find_first(scanner, near, last, starts_row);
    if (!text.end || !has_start)
        return take(scanner, stretch, STRETCH_TEXT, text.end ? text.end : scanner->end);
    if (scanner->tier == TIER_TIDY && take_plain_rows(scanner, numbers, text, stretch))
        return true;
    if (scanner->tier == TIER_TIDY)
        change_tier(scanner, TIER_ROWS);
    return take_rows(scanner, numbers, text, stretch);
}

static enum tier best_tier(const struct scanner *scanner)
{
    return shape_of(scanner)->chosen.count ? TIER_TIDY : TIER_KERNEL;
}

void scanner_begin(struct scanner *scanner, const struct scan_rules *rules, const struct fold *fold,
                   const char *bytes, size_t nbytes)
{
    scanner->rules = rules;
    scanner->fold = fold;
    scanner->start = scanner->at = scanner->unfused_until = bytes;
    scanner->end = bytes + nbytes;
    scanner->out_of_memory = false;
    lexer_free(&scanner->spare);
    scanner->spare = rules->model;
    if (scanner->tier <= best_tier(scanner) && scanner->fused_nstrips == 0)
        change_tier(scanner, best_tier(scanner));
}

bool scanner_next(struct scanner *scanner, struct buffer *numbers, struct stretch *stretch)
{
    if (scanner->at == scanner->end || scanner->out_of_memory)
        return false;
    if (scanner->at == scanner->start)
        return take(scanner, stretch, STRETCH_TEXT, scanner->at + room(scanner, KERNEL_LOOKBEHIND));
    if (scanner->tier > best_tier(scanner) && ++scanner->nstretches > STRETCHES_PER_TRIAL)
        change_tier(scanner, scanner->tier - 1);
    return (scanner->tier == TIER_KERNEL && next_by_kernel(scanner, numbers, stretch)) ||
           next_untidy(scanner, numbers, stretch);
}

void scanner_free(struct scanner *scanner)
{
    buffer_free(&scanner->scratch);
    buffer_free(&scanner->plain);
    lexer_free(&scanner->spare);
}

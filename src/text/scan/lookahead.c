#include "text/scan/lookahead.h"

#include "base/ring.h"

enum { PART_NBYTES = 128 << 10 };

struct scanned {
    struct stretch stretch;
    struct span span; /* of numbers; only its counts and their places are set */
};

struct part {
    const char *bytes;
    size_t nbytes;
    struct scanner scanner;
    struct buffer stretches; /* of struct scanned */
    struct strips strips;
    bool is_whole; /* if not, memory ran out */
};

struct reading {
    struct lookahead *ahead;
    struct scan_rules rules;
    struct fold any_fold; /* lets long numbers pass, to be read again by a real one */
    struct part *parts;
    size_t nparts;
    struct span open; /* of text that the lexer is reading; `bytes` is NULL if there is none */
    size_t nsure;     /* spans up to the last that a thread has read */
    struct lexer lexer;
};

static bool has_odd_number(const uint64_t *numbers, size_t count)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= numbers[i];
    return bits >= LEAST_STAND_IN;
}

static struct span span_at_end(const struct strips *strips)
{
    return (struct span){.strips = strips,
                         .first_number = buffer_count(&strips->numbers),
                         .first_line_end = strips->line_ends.nbytes / sizeof(uint32_t)};
}

static bool keep_stretch(struct part *part, const struct stretch *stretch)
{
    const struct strip *strip = &part->scanner.strip;
    struct scanned scanned = {*stretch, span_at_end(&part->strips)};
    if (stretch->kind == STRETCH_NUMBERS) {
        scanned.span.count = strip->count;
        scanned.span.nlines = strip->nlines;
        scanned.span.has_odd = has_odd_number(strip->numbers, strip->count);
        part->strips.numbers.nbytes += strip->count * sizeof *strip->numbers;
    }
    return buffer_append(&part->strips.line_ends, strip->line_ends,
                         scanned.span.nlines * sizeof *strip->line_ends) &&
           buffer_append(&part->stretches, &scanned, sizeof scanned);
}

static void scan_part(void *context, struct ring_block block)
{
    struct reading *reading = context;
    struct part *part = &reading->parts[block.first];
    part->stretches.nbytes = part->strips.numbers.nbytes = part->strips.line_ends.nbytes = 0;
    part->is_whole = true;
    scanner_begin(&part->scanner, &reading->rules, &reading->any_fold, part->bytes, part->nbytes);
    for (struct stretch stretch;
         part->is_whole && scanner_next(&part->scanner, &part->strips.numbers, &stretch);)
        part->is_whole = keep_stretch(part, &stretch);
    part->is_whole &= !part->scanner.out_of_memory;
}

static void open_lexed_span(struct reading *reading, const char *bytes)
{
    reading->open = span_at_end(&reading->ahead->lexed);
    reading->open.bytes = bytes;
    lexer_assign(&reading->open.lexer, &reading->lexer);
}

static bool keep_token(struct reading *reading, const struct token *token)
{
    struct strips *lexed = &reading->ahead->lexed;
    struct span *span = &reading->open;
    if (token->kind == TOKEN_LARGE)
        reading->lexer.fold = reading->any_fold;
    if (token->kind == TOKEN_LINE_END) {
        span->nlines++;
        return buffer_append(&lexed->line_ends, &(uint32_t){(uint32_t)span->count},
                             sizeof(uint32_t));
    }
    if (token->kind != TOKEN_NUMBER)
        return token->kind != TOKEN_ERROR;
    uint64_t number = token->negative || token->after_dots ? UINT64_MAX : token->number;
    span->has_odd |= number >= LEAST_STAND_IN;
    span->count++;
    return buffer_push(&lexed->numbers, number);
}

static bool lex(struct reading *reading, const struct stretch *stretch)
{
    const char *at = stretch->bytes;
    grundy_error ignored;
    struct token token;
    if (!reading->open.bytes)
        open_lexed_span(reading, at);
    reading->open.end = at + stretch->extent.nbytes;
    if (stretch->kind == STRETCH_DIGITS &&
        lexer_skip_digits(&reading->lexer, stretch->modulus, stretch->residue,
                          stretch->extent.nbytes))
        return true;
    while (at < reading->open.end) {
        lexer_next(&reading->lexer, &at, reading->open.end, &token, &ignored);
        if (!keep_token(reading, &token))
            return false;
    }
    return true;
}

/* Until a file has shown a separator, only lone numbers on their lines can pass the lexer by. */
static bool may_take(const struct reading *reading, const struct scanned *scanned)
{
    const struct lexer *lexer = &reading->lexer;
    return scanned->stretch.kind == STRETCH_NUMBERS && lexer_expects_number(lexer) &&
           (lexer->separator ? lexer->separator == reading->rules.model.separator
                             : scanned->stretch.starts_line && scanned->stretch.is_plain &&
                                   scanned->span.count == scanned->span.nlines);
}

static bool take(struct reading *reading, struct scanned *scanned)
{
    struct lookahead *ahead = reading->ahead;
    const struct stretch *stretch = &scanned->stretch;
    struct span *span = &scanned->span;
    span->is_plain = stretch->is_plain;
    span->bytes = stretch->bytes;
    span->end = stretch->bytes + stretch->extent.nbytes;
    lexer_assign(&span->lexer, &reading->lexer);
    if ((reading->open.bytes && !buffer_append(&ahead->spans, &reading->open, sizeof *span)) ||
        !buffer_append(&ahead->spans, span, sizeof *span))
        return false;
    reading->open.bytes = NULL;
    reading->nsure = lookahead_count(ahead);
    lexer_skip_plain(&reading->lexer, &stretch->extent);
    lexer_assign(&ahead->lexer, &reading->lexer);
    ahead->shortcut_nbytes += stretch->extent.nbytes;
    return true;
}

static bool stitch_part(void *context, struct ring_block block)
{
    struct reading *reading = context;
    const struct part *part = &reading->parts[block.first];
    struct scanned *stretches = buffer_items(&part->stretches);
    bool goes_on = part->is_whole;
    for (size_t i = 0; goes_on && i < part->stretches.nbytes / sizeof *stretches; i++)
        goes_on = may_take(reading, &stretches[i]) ? take(reading, &stretches[i])
                                                   : lex(reading, &stretches[i].stretch);
    return goes_on;
}

static bool divide(struct reading *reading, const char *bytes, size_t nbytes, size_t part_nbytes)
{
    struct buffer *parts = &reading->ahead->parts;
    reading->nparts = larger(nbytes / part_nbytes, 1);
    while (parts->nbytes < reading->nparts * sizeof(struct part))
        if (!buffer_append(parts, &(struct part){0}, sizeof(struct part)))
            return false;
    reading->parts = buffer_items(parts);
    for (size_t i = 0; i < reading->nparts; i++) {
        reading->parts[i].bytes = bytes + i * part_nbytes;
        reading->parts[i].nbytes = i + 1 < reading->nparts ? part_nbytes : nbytes - i * part_nbytes;
    }
    return true;
}

/* What follows the last sure span may be half a number, and is left to the caller's lexer. */
static void finish_spans(struct lookahead *ahead, size_t count)
{
    struct span *spans = buffer_items(&ahead->spans);
    ahead->spans.nbytes = count * sizeof *spans;
    for (struct span *span = spans; count-- > 0; span++) {
        const uint32_t *line_ends = (const void *)span->strips->line_ends.bytes;
        span->numbers = buffer_numbers(&span->strips->numbers) + span->first_number;
        span->line_ends = span->nlines ? line_ends + span->first_line_end : NULL;
    }
}

void lookahead_read(struct lookahead *ahead, const struct lexer *lexer, const char *bytes,
                    size_t nbytes, const struct settings *settings)
{
    struct reading reading = {.ahead = ahead, .rules = scan_rules_of(lexer, settings)};
    ahead->spans.nbytes = ahead->lexed.numbers.nbytes = ahead->lexed.line_ends.nbytes = 0;
    if (!buffer_reserve(&ahead->lexed.numbers, 0) ||
        !divide(&reading, bytes, nbytes,
                settings->chunk_nbytes ? settings->chunk_nbytes / 2 + 1 : PART_NBYTES))
        return;
    fold_set(&reading.any_fold, 1);
    lexer_assign(&reading.lexer, lexer);
    unsigned threads = (unsigned)smaller(machine_threads(settings->threads), reading.nparts);
    threads = ring_for(
        (struct ring_loop){0, reading.nparts, 1, scan_part, stitch_part, .context = &reading},
        threads);
    ahead->threads = (unsigned)larger(ahead->threads, threads);
    finish_spans(ahead, reading.nsure);
    lexer_free(&reading.lexer);
}

static void free_strips(struct strips *strips)
{
    buffer_free(&strips->numbers);
    buffer_free(&strips->line_ends);
}

void lookahead_free(struct lookahead *ahead)
{
    struct part *parts = buffer_items(&ahead->parts);
    for (size_t i = 0; i < ahead->parts.nbytes / sizeof *parts; i++) {
        scanner_free(&parts[i].scanner);
        buffer_free(&parts[i].stretches);
        free_strips(&parts[i].strips);
    }
    buffer_free(&ahead->parts);
    buffer_free(&ahead->spans);
    free_strips(&ahead->lexed);
}

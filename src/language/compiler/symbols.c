/* The parser's lowest steps: lines, symbols, errors and memory. */
#include <stdio.h>
#include <stdlib.h>

#include "base/strings/decimal.h"
#include "base/strings/quote.h"
#include "language/compiler/parser.h"

struct place place_of(const struct parser *parser, const char *at)
{
    return (struct place){parser->line, (uint64_t)(at - parser->line_start) + 1};
}

void give_up(struct parser *parser)
{
    parser->failed = true;
    parser->symbol = (struct symbol){SYMBOL_END, parser->line_end, parser->line_end};
}

void complain(struct parser *parser, const char *at, const char *format, ...)
{
    if (parser->failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(parser->error->message, sizeof parser->error->message, format, arguments);
    va_end(arguments);
    parser->error->status = GRUNDY_BAD_INPUT;
    error_place(parser->error, place_of(parser, at));
    give_up(parser);
}

void complain_of_symbol(struct parser *parser, const char *wanted)
{
    static const struct {
        const char *spelling, *advice;
    } slips[] = {{"&&", "; write and"},
                 {"||", "; write or"},
                 {"!", "; write not"},
                 {"=", "; compare with =="},
                 {"**", "; there are no powers, so write 1e9 or 1 << 30"},
                 {"//", "; / rounds down, and # starts a comment"},
                 {"...", "; a range has two dots"},
                 {":", "; a block needs no colon, and is closed by end"},
                 {";", "; each statement has a line of its own"},
                 {"'", "; a text has straight double quotes"},
                 {"\xe2\x80\x9c", "; a text has straight double quotes"},
                 {"\xc2\xa0", "; this is a no-break space, so type a plain one"}};
    struct symbol symbol = parser->symbol;
    struct quotation found;
    const char *advice = "";
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        advice = symbol_is(symbol, slips[i].spelling) ? slips[i].advice : advice;
    if (symbol.kind == SYMBOL_CHARACTER && strstr(wanted, "text"))
        advice = "; a text has straight double quotes";
    if (symbol.kind == SYMBOL_END)
        complain(parser, symbol.start, "expected %s, but the line ends", wanted);
    else
        complain(parser, symbol.start, "expected %s, not '%s'%s", wanted,
                 quote_text(&found, symbol.start, (size_t)(symbol.end - symbol.start)), advice);
}

static bool is_character(const char *at, const char *end)
{
    return end - at >= 3 && at[0] == '\'' && at[1] >= ' ' && at[1] <= '~' && at[2] == '\'';
}

/* The last byte of a character or a text that begins here and ends on this line; else `at`. */
static const char *skip_quoted(const char *at, const char *end)
{
    for (const char *last = at + 1; *at == '"' && last < end && *last != '\n' && *last != '\r';
         last += *last == '\\' && last + 1 < end && last[1] >= ' ' ? 2 : 1)
        if (*last == '"')
            return last;
    return is_character(at, end) ? at + 2 : at;
}

/* A comment takes in the semicolons after it, which is hardly meant if a move follows one. */
static const char *end_of_line(struct parser *parser, const char *at)
{
    const char *semicolon = NULL; /* in the comment */
    bool is_comment = false;
    for (; at < parser->text_end && *at != '\n' && *at != '\r'; at++) {
        if (!is_comment && parser->program->dialect == DIALECT_INLINE)
            at = skip_quoted(at, parser->text_end);
        is_comment |= *at == '#';
        if (*at == ';' && parser->program->dialect == DIALECT_INLINE) {
            if (!is_comment)
                break;
            semicolon = at;
        }
        if (semicolon && *at == '>' && at[-1] == '-')
            complain(parser, semicolon,
                     "the move after this ; is in a comment; start a new line for it");
    }
    return at;
}

/* What follows a semicolon keeps its line's number and columns. */
bool next_line(struct parser *parser)
{
    const char *at = parser->line_end;
    const bool is_new = parser->line == 0 || at == parser->text_end || *at != ';';
    if (parser->line > 0 && at < parser->text_end)
        at += at[0] == '\r' && at + 1 < parser->text_end && at[1] == '\n' ? 2 : 1;
    if (parser->failed || at == parser->text_end)
        return false;
    parser->line += is_new;
    parser->line_start = is_new ? at : parser->line_start;
    parser->line_end = end_of_line(parser, at);
    scan_from(parser, at);
    return true;
}

static bool is_letter(char c)
{
    return c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

/* Letters and a decimal point are taken in, so that `2n` and `1.5` are refused as a whole. */
static const char *end_of_word(const char *at, const char *end)
{
    for (const bool is_number = is_digit(*at++); at < end; at++) {
        bool joins_digits = *at == '.' || (*at == '+' && (at[-1] | 0x20) == 'e');
        if (!is_letter(*at) && !is_digit(*at) &&
            !(is_number && joins_digits && at + 1 < end && is_digit(at[1]) && at[-1] != '.'))
            break;
    }
    return at;
}

static const char *end_of_sign(const char *at, const char *end)
{
    static const char *const signs[] = {
        "...", "..", "->", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "**", "//"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if ((size_t)(end - at) >= strlen(signs[i]) && !memcmp(at, signs[i], strlen(signs[i])))
            return at + strlen(signs[i]);
    while (++at < end && (*at & 0xc0) == 0x80)
        continue;
    return at;
}

void scan_from(struct parser *parser, const char *at)
{
    const char *end = parser->line_end;
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    if (parser->failed || at == end || *at == '#')
        parser->symbol = (struct symbol){SYMBOL_END, at, at};
    else if (is_letter(*at) || is_digit(*at))
        parser->symbol =
            (struct symbol){is_digit(*at) ? SYMBOL_NUMBER : SYMBOL_NAME, at, end_of_word(at, end)};
    else if (is_character(at, end))
        parser->symbol = (struct symbol){SYMBOL_CHARACTER, at, at + 3};
    else
        parser->symbol = (struct symbol){SYMBOL_SIGN, at, end_of_sign(at, end)};
}

struct symbol take_symbol(struct parser *parser)
{
    struct symbol symbol = parser->symbol;
    scan_from(parser, symbol.end);
    return symbol;
}

bool symbol_is(struct symbol symbol, const char *spelling)
{
    size_t nbytes = strlen(spelling);
    return (size_t)(symbol.end - symbol.start) == nbytes && !memcmp(symbol.start, spelling, nbytes);
}

bool accept(struct parser *parser, const char *spelling)
{
    bool is_next = symbol_is(parser->symbol, spelling);
    if (is_next)
        take_symbol(parser);
    return is_next;
}

void expect(struct parser *parser, const char *spelling, const char *wanted)
{
    if (!accept(parser, spelling))
        complain_of_symbol(parser, wanted);
}

static bool is_among(struct symbol symbol, const char *const *spellings)
{
    while (*spellings && !symbol_is(symbol, *spellings))
        spellings++;
    return *spellings;
}

struct symbol look_for(struct parser *parser, const char *const *spellings)
{
    const struct symbol start = parser->symbol;
    const char *opening = NULL;
    long depth = 0;
    while (parser->symbol.kind != SYMBOL_END) {
        const struct symbol symbol = parser->symbol;
        opening = depth == 0 ? symbol.start : opening;
        depth += (*symbol.start == '(' || *symbol.start == '[') -
                 (*symbol.start == ')' || *symbol.start == ']');
        if (depth < 0 || (depth == 0 && is_among(symbol, spellings)))
            break;
        scan_from(parser, *symbol.start == '"' ? skip_quoted(symbol.start, parser->line_end) + 1
                                               : symbol.end);
    }
    const struct symbol found = parser->symbol;
    parser->symbol = start;
    if (depth > 0 && opening)
        complain(parser, opening, "this %c is never closed", *opening);
    return found;
}

void *new_block(struct parser *parser, size_t nbytes)
{
    void *block = calloc(1, nbytes + 1);
    if (block && buffer_append(&parser->program->allocations, &block, sizeof block))
        return block;
    free(block);
    if (!parser->failed)
        fail_memory(parser->error);
    give_up(parser);
    return NULL;
}

void *new_node(struct parser *parser, size_t nbytes)
{
    void *node = new_block(parser, nbytes);
    return node ? node : memset(&parser->stand_in, 0, sizeof parser->stand_in);
}

const char *new_string(struct parser *parser, const char *start, const char *end)
{
    char *string = new_block(parser, (size_t)(end - start));
    return string ? memcpy(string, start, (size_t)(end - start)) : "";
}

void program_free(struct program *program)
{
    if (!program)
        return;
    void **blocks = buffer_items(&program->allocations);
    for (size_t i = 0; i < program->allocations.nbytes / sizeof *blocks; i++)
        free(blocks[i]);
    buffer_free(&program->allocations);
    free(program);
}

struct statement *new_statement(struct parser *parser, enum statement_kind kind, struct place place)
{
    struct statement *statement = new_node(parser, sizeof *statement);
    *statement = (struct statement){kind, place, parser->line, 1U << kind,
                                    .index = parser->program->nstatements++};
    return statement;
}

char unescape(struct parser *parser, const char *at)
{
    if (at + 1 < parser->line_end && at[1] == 'n')
        return '\n';
    if (at + 1 < parser->line_end && strchr("\"\\{", at[1]))
        return at[1];
    complain(parser, at, "a text knows only \\n, \\\", \\\\ and \\{");
    return *at;
}

struct text parse_plain_text(struct parser *parser)
{
    const char *start = parser->symbol.start;
    struct buffer text = {0};
    if (!symbol_is(parser->symbol, "\""))
        complain_of_symbol(parser, "a text in double quotes");
    const char *at = start + !parser->failed;
    for (; !parser->failed && at < parser->line_end && *at != '"'; at++) {
        const char c = (char)(*at == '\\' ? unescape(parser, at++) : *at);
        if (c < ' ' || c > '~')
            complain(parser, at, "a word has only printable ASCII characters");
        if (!parser->failed && !buffer_append(&text, &c, 1)) {
            fail_memory(parser->error);
            give_up(parser);
        }
    }
    if (at >= parser->line_end)
        complain(parser, start, "this text has no closing quote; it must end on its line");
    else
        scan_from(parser, at + 1);
    const char *bytes = buffer_items(&text);
    const char *kept = new_string(parser, bytes, bytes + text.nbytes);
    buffer_free(&text);
    return (struct text){kept, strlen(kept)};
}

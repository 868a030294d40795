/*
 * Writes the rows of a plain file, whose numbers have up to 18 digits, in an untidy form.
 * Usage: respell FORM [HEADER] <PLAIN
 */
#include <stdbool.h>
#include <string.h>

#include "contest.h"

enum { NDECIMALS = 18, BLOCK_NBYTES = 1 << 20 };

static const struct form {
    const char *name;
    const char *label; /* if any, a row starts with this and its index */
    const char *before, *after, *separator, *row_end;
    unsigned rows_per_comment;
    bool scientific;
} forms[] = {
    {"quoted", NULL, "\"", "\"", ",", "\n", 0, false},
    {"plus", NULL, "+", "", " ", "\n", 0, false},
    {"comments", NULL, "", "", " ", "\n", 50, false},
    {"commas", NULL, "", "", ", ", "\n", 0, false},
    {"crlf", NULL, "", "", " ", "\r\n", 0, false},
    {"labels", "", "", "", ",", "\n", 0, false},
    {"floats", NULL, "", ".0", ",", "\n", 0, false},
    {"numpy", NULL, "", "", " ", "\n", 0, true},
    {"text", "game ", "", "", ",", ",\"open, round 2\"\n", 0, false},
};

static void put(const char *text)
{
    while (*text)
        putchar_unlocked(*text++);
}

static void put_index(uint64_t index)
{
    if (index >= 10)
        put_index(index / 10);
    putchar_unlocked('0' + (int)(index % 10));
}

/* As "%.18e" does, but many times faster. */
static void put_scientific(const char *digits, int ndigits)
{
    char text[] = "0.000000000000000000e+00";
    text[0] = digits[0];
    memcpy(text + 2, digits + 1, (size_t)ndigits - 1);
    text[NDECIMALS + 4] = (char)('0' + (ndigits - 1) / 10);
    text[NDECIMALS + 5] = (char)('0' + (ndigits - 1) % 10);
    put(text);
}

/* Returns the byte after the number that starts with `c`. */
static int respell_number(const struct form *form, int c)
{
    char digits[NDECIMALS + 1] = {0};
    int ndigits = 0;
    do
        digits[ndigits++] = (char)c;
    while ((c = next_byte()) >= '0' && ndigits < NDECIMALS);
    put(form->before);
    if (form->scientific)
        put_scientific(digits, ndigits);
    else
        put(digits);
    put(form->after);
    return c;
}

static void respell_row(const struct form *form, uint64_t index, int c)
{
    if (form->rows_per_comment && index % form->rows_per_comment == 0) {
        put("# batch ");
        put_index(index / form->rows_per_comment);
        put("\n");
    }
    if (form->label) {
        put(form->label);
        put_index(index);
        put(form->separator);
    }
    for (; respell_number(form, c) == ' '; c = next_byte())
        put(form->separator);
    put(form->row_end);
}

int main(int argc, char **argv)
{
    const struct form *form = NULL;
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        if (argc > 1 && !strcmp(argv[1], forms[i].name))
            form = &forms[i];
    /* Large writes give the file large pages in the cache, as `gen` does for the plain one. */
    static char block[BLOCK_NBYTES];
    if (!form || setvbuf(stdout, block, _IOFBF, sizeof block) != 0) {
        (void)fputs("usage: respell FORM [HEADER] <PLAIN\n", stderr);
        return 2;
    }
    if (argc > 2)
        puts(argv[2]);
    uint64_t index = 0;
    for (int c = next_byte(); c != EOF; c = next_byte())
        respell_row(form, index++, c);
    return fflush(stdout) != 0 || ferror(stdout);
}

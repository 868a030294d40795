/* Input as contest programs do it: bytes from a 32 KiB `fread` buffer, and no validation. */
#ifndef CONTEST_H
#define CONTEST_H

#include <stdint.h>
#include <stdio.h>

static char input[32 << 10];
static const char *input_next, *input_end;

static inline int next_byte(void)
{
    if (input_next == input_end) {
        input_next = input;
        input_end = input + fread(input, 1, sizeof input, stdin);
        if (input_end == input)
            return EOF;
    }
    return *input_next++;
}

static inline int first_digit(void)
{
    int c = next_byte();
    while (c != EOF && c < '0')
        c = next_byte();
    return c;
}

static inline uint64_t read_number(void)
{
    uint64_t number = 0;
    for (int c = first_digit(); c >= '0'; c = next_byte())
        number = number * 10 + (uint64_t)(c - '0');
    return number;
}

static inline void put_outcome(int wins)
{
    putchar_unlocked('0' + wins);
    putchar_unlocked('\n');
}

#endif

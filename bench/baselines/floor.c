/*
 * The read floor: XORs every word of a file, on all threads, with the widest vectors there are.
 * Whether mapping or copying is faster depends on the machine, and on the size of the file's pages
 * in the cache, so the benchmark tries both. Usage: floor map|copy FILE
 */
#include <fcntl.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __x86_64__
#define WIDEST_VECTORS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WIDEST_VECTORS
#endif

enum {
    WINDOW_NBYTES = 8 << 20,
    BUFFER_NBYTES = 256 << 10, /* stays in the second-level cache */
    AHEAD_NBYTES = 2 << 10,
    LINE_NWORDS = 8,
};

struct window {
    int descriptor;
    size_t offset, nbytes;
};

_Noreturn static void fail(const char *what)
{
    perror(what);
    _Exit(2);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline void prefetch_ahead(const uint64_t *at)
{
    // NOLINTNEXTLINE(*-no-int-to-ptr)
    __builtin_prefetch((const void *)((uintptr_t)at + AHEAD_NBYTES), 0, 0);
}

/* Two halves at once keep more loads in flight. Zeros must fill the last word. */
WIDEST_VECTORS static uint64_t xor_words(const uint64_t *words, size_t nbytes, bool is_cached)
{
    size_t nwords = (nbytes + 7) / 8;
    size_t half = nwords / 2 / LINE_NWORDS * LINE_NWORDS;
    uint64_t lanes[LINE_NWORDS] = {0};
    for (const uint64_t *line = words; line < words + half; line += LINE_NWORDS) {
        if (!is_cached) {
            prefetch_ahead(line);
            prefetch_ahead(line + half);
        }
#pragma omp simd
        for (size_t i = 0; i < LINE_NWORDS; i++)
            lanes[i] ^= line[i] ^ line[half + i];
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < LINE_NWORDS; i++)
        sum ^= lanes[i];
    for (size_t i = 2 * half; i < nwords; i++)
        sum ^= words[i];
    return sum;
}

static uint64_t xor_mapped(struct window window)
{
    void *words =
        mmap(NULL, window.nbytes, PROT_READ, MAP_SHARED, window.descriptor, (off_t)window.offset);
    if (words == MAP_FAILED)
        fail("mmap");
    uint64_t sum = xor_words(words, window.nbytes, false);
    munmap(words, window.nbytes);
    return sum;
}

static uint64_t xor_copied(struct window window)
{
    _Alignas(64) uint64_t words[BUFFER_NBYTES / 8];
    uint64_t sum = 0;
    for (size_t done = 0; done < window.nbytes; done += BUFFER_NBYTES) {
        size_t nbytes = smaller(BUFFER_NBYTES, window.nbytes - done);
        off_t offset = (off_t)(window.offset + done);
        words[(nbytes - 1) / 8] = 0;
        if (pread(window.descriptor, words, nbytes, offset) != (ssize_t)nbytes)
            fail("pread");
        sum ^= xor_words(words, nbytes, true);
    }
    return sum;
}

int main(int argc, char **argv)
{
    bool maps = argc == 3 && !strcmp(argv[1], "map");
    if (argc != 3 || (!maps && strcmp(argv[1], "copy") != 0)) {
        (void)fputs("usage: floor map|copy FILE\n", stderr);
        return 2;
    }
    struct stat status;
    int descriptor = open(argv[2], O_RDONLY);
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        fail(argv[2]);
    size_t size = (size_t)status.st_size;
    uint64_t sum = 0;
#pragma omp parallel for schedule(dynamic) reduction(^ : sum) if (size > WINDOW_NBYTES)
    for (size_t offset = 0; offset < size; offset += WINDOW_NBYTES) {
        struct window window = {descriptor, offset, smaller(WINDOW_NBYTES, size - offset)};
        sum ^= maps ? xor_mapped(window) : xor_copied(window);
    }
    printf("%016" PRIx64 "\n", sum);
    return 0;
}

/* The read floor: maps the file and XORs every word, on all threads. No solver can do less. */
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>

int main(int argc, char **argv)
{
    struct stat status;
    int descriptor = argc == 2 ? open(argv[1], O_RDONLY) : -1;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        perror("usage: floor FILE");
        return 2;
    }
    const uint64_t *words =
        mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, descriptor, 0);
    if (words == MAP_FAILED) {
        perror("mmap");
        return 2;
    }
    size_t nwords = ((size_t)status.st_size + 7) / 8;
    uint64_t sum = 0;
#pragma omp parallel for reduction(^ : sum)
    for (size_t i = 0; i < nwords; i++)
        sum ^= words[i];
    printf("%016" PRIx64 "\n", sum);
    return 0;
}

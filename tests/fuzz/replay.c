/* Gives one file to a fuzz target, in a build that has no libFuzzer. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t nbytes);

int main(int argc, char **argv)
{
    struct stat facts;
    if (argc != 2 || stat(argv[1], &facts) != 0)
        return EXIT_FAILURE;
    FILE *file = fopen(argv[1], "rb");
    if (!file)
        return EXIT_FAILURE;
    /* No spare byte, so that a sanitizer sees a read past the end. */
    size_t nbytes = (size_t)facts.st_size;
    uint8_t *bytes = malloc(nbytes);
    int status = bytes && fread(bytes, 1, nbytes, file) == nbytes
                     ? LLVMFuzzerTestOneInput(bytes, nbytes)
                     : EXIT_FAILURE;
    free(bytes);
    fclose(file);
    return status;
}

#include "base/options/outputs.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Only a regular file has contents to lose. */
static bool identify(const char *path, int standard_descriptor, struct file_identity *identity)
{
    struct stat status;
    if ((path ? stat(path, &status) : fstat(standard_descriptor, &status)) != 0)
        return false;
    *identity = (struct file_identity){status.st_dev, status.st_ino};
    return S_ISREG(status.st_mode);
}

bool outputs_add(struct outputs *outputs, const char *path, grundy_error *error)
{
    if (outputs->count == MAX_OUTPUTS)
        return fail(error, GRUNDY_BAD_ARGUMENT, "name at most %d outputs", MAX_OUTPUTS);
    if (identify(strcmp(path, "-") ? path : NULL, STDOUT_FILENO, &outputs->files[outputs->count]))
        outputs->count++;
    return true;
}

bool outputs_spare(const struct outputs *outputs, const char *path, grundy_error *error)
{
    struct file_identity input;
    if (!outputs->count || !identify(path, STDIN_FILENO, &input))
        return true;
    for (size_t i = 0; i < outputs->count; i++)
        if (outputs->files[i].device == input.device && outputs->files[i].inode == input.inode)
            return fail(error, GRUNDY_INPUT_IS_OUTPUT,
                        "%.400s is both an input and the output; write to another file",
                        path ? path : "standard input");
    return true;
}

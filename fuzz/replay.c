/* Stands in for libFuzzer in ordinary builds: runs a target once on each file named. */
#include "target.h"

#include <sys/stat.h>

static void replay(const char *path)
{
    struct stat facts;
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fstat(fileno(file), &facts) == 0);

    size_t size = (size_t)facts.st_size;
    uint8_t *bytes = malloc(size ? size : 1);
    REQUIRE(bytes && fread(bytes, 1, size, file) == size);
    fclose(file);

    LLVMFuzzerTestOneInput(bytes, size);
    free(bytes);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        fprintf(stderr, "running %s\n", argv[i]);
        replay(argv[i]);
    }
    return 0;
}

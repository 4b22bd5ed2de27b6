// Fast input, as in a contest: a buffer over fread.
#include <cstdio>

static char buffer[1 << 16];
static int taken, filled;

static inline int next_byte() {
    if (taken == filled) {
        filled = fread(buffer, 1, sizeof buffer, stdin);
        taken = 0;
        if (filled == 0) return -1;
    }
    return buffer[taken++];
}

static inline int next_sign() {
    int byte = next_byte();
    while (byte != -1 && byte <= ' ') byte = next_byte();
    return byte;
}

static inline int next_number() {
    int number = 0;
    for (int byte = next_sign(); byte >= '0'; byte = next_byte()) number = 10 * number + byte - '0';
    return number;
}

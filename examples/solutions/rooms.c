/* A right solution to rooms, in the boj dialect. */
#include <stdio.h>

enum { SIDE = 50 };
static int walls[SIDE][SIDE], room[SIDE][SIDE], area[SIDE * SIDE + 1];

static void fill(int y, int x, int number) {
    if (room[y][x]) return;
    room[y][x] = number;
    area[number]++;
    if (!(walls[y][x] & 1)) fill(y, x - 1, number);
    if (!(walls[y][x] & 2)) fill(y - 1, x, number);
    if (!(walls[y][x] & 4)) fill(y, x + 1, number);
    if (!(walls[y][x] & 8)) fill(y + 1, x, number);
}

static int max(int a, int b) { return a > b ? a : b; }

static int joined(int a, int b) { return a == b ? 0 : area[a] + area[b]; }

int main(void) {
    int width, height, rooms = 0, largest = 0, merged = 0;
    if (scanf("%d %d", &width, &height) != 2) return 1;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (scanf("%d", &walls[y][x]) != 1) return 1;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            if (!room[y][x]) fill(y, x, ++rooms);
            largest = max(largest, area[room[y][x]]);
            if (y > 0) merged = max(merged, joined(room[y][x], room[y - 1][x]));
            if (x > 0) merged = max(merged, joined(room[y][x], room[y][x - 1]));
        }
    printf("%d\n%d\n%d\n", rooms, largest, merged);
    return 0;
}

#include <cstdio>

int width, height, land[50][50];

void sink(int y, int x) {
    if (y < 0 || x < 0 || y >= height || x >= width || !land[y][x]) return;
    land[y][x] = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) sink(y + dy, x + dx);
}

int main() {
    while (scanf("%d %d", &width, &height) == 2 && width) {
        int islands = 0;
        for (int cell = 0; cell < height * width; cell++) scanf("%d", &land[cell / width][cell % width]);
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++) islands += land[y][x], sink(y, x);
        printf("%d\n", islands);
    }
}

#include <cstdio>

const int DY[] = {-1, 0, 1, 0}, DX[] = {0, 1, 0, -1}, CLEAN = 2;
int room[50][50];

int main() {
    int height, width, y, x, d, cleaned = 0;
    scanf("%d %d %d %d %d", &height, &width, &y, &x, &d);
    for (int cell = 0; cell < height * width; cell++) scanf("%d", &room[cell / width][cell % width]);
    while (room[y][x] != 1) {
        cleaned += room[y][x] == 0;
        room[y][x] = CLEAN;
        int way = -1;
        for (int turn = 0; turn < 4 && way < 0; turn++) {
            d = (d + 3) % 4;
            if (room[y + DY[d]][x + DX[d]] == 0) way = 1;
        }
        y += way * DY[d], x += way * DX[d];
    }
    printf("%d\n", cleaned);
}

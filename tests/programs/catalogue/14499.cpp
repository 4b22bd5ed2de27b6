#include <cstdio>

const int DY[] = {0, 0, 0, -1, 1}, DX[] = {0, 1, -1, 0, 0};
// The faces are east, west, north and south, as the moves are numbered.
const int OPPOSITE[] = {0, 2, 1, 4, 3};
int map[20][20], face[5], top, bottom;

int main() {
    int height, width, y, x, moves, d;
    scanf("%d %d %d %d %d", &height, &width, &y, &x, &moves);
    for (int cell = 0; cell < height * width; cell++) scanf("%d", &map[cell / width][cell % width]);
    while (moves--) {
        scanf("%d", &d);
        int ny = y + DY[d], nx = x + DX[d], ahead = face[d];
        if (ny < 0 || nx < 0 || ny >= height || nx >= width) continue;
        y = ny, x = nx;
        face[d] = top, top = face[OPPOSITE[d]], face[OPPOSITE[d]] = bottom, bottom = ahead;
        if (map[y][x] == 0) map[y][x] = bottom;
        else bottom = map[y][x], map[y][x] = 0;
        printf("%d\n", top);
    }
}

#include <cstdio>
#include <cstring>

const int DY[] = {1, 0, -1, 0}, DX[] = {0, 1, 0, -1};
int height, width, room[50][50], old[50][50];

void spread() {
    memcpy(old, room, sizeof room);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            for (int d = 0; d < 4; d++) {
                int ny = y + DY[d], nx = x + DX[d], share = old[y][x] / 5;
                if (ny < 0 || nx < 0 || ny >= height || nx >= width || old[ny][nx] == -1) continue;
                room[ny][nx] += share, room[y][x] -= share;
            }
}

// The wind of the purifier's cell in `row` returns along the row `edge`.
void blow(int row, int edge, int outwards) {
    for (int y = row + outwards; y != edge; y += outwards) room[y][0] = room[y + outwards][0];
    for (int x = 0; x < width - 1; x++) room[edge][x] = room[edge][x + 1];
    for (int y = edge; y != row; y -= outwards) room[y][width - 1] = room[y - outwards][width - 1];
    for (int x = width - 1; x > 1; x--) room[row][x] = room[row][x - 1];
    room[row][1] = 0;
}

int main() {
    int seconds, lower = 0, sum = 2;
    scanf("%d %d %d", &height, &width, &seconds);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) scanf("%d", &room[y][x]);
        if (room[y][0] == -1) lower = y;
    }
    while (seconds--) spread(), blow(lower - 1, 0, -1), blow(lower, height - 1, 1);
    for (int cell = 0; cell < height * width; cell++) sum += room[cell / width][cell % width];
    printf("%d\n", sum);
}

#include <cstdio>
#include <queue>

const int DY[] = {0, 1, 0, -1}, DX[] = {1, 0, -1, 0};
bool apple[102][102], snake[102][102];
char turn[10200];

int main() {
    int side, count, a, b;
    for (scanf("%d %d", &side, &count); count--; apple[a][b] = true) scanf("%d %d", &a, &b);
    for (scanf("%d", &count); count--; scanf(" %c", &turn[a])) scanf("%d", &a);
    std::queue<std::pair<int, int>> body;
    int y = 1, x = 1, d = 0, second = 0;
    body.push({y, x}), snake[y][x] = true;
    while (true) {
        second++, y += DY[d], x += DX[d];
        if (y < 1 || x < 1 || y > side || x > side || snake[y][x]) break;
        body.push({y, x}), snake[y][x] = true;
        if (!apple[y][x]) snake[body.front().first][body.front().second] = false, body.pop();
        apple[y][x] = false;
        if (turn[second]) d = (d + (turn[second] == 'D' ? 1 : 3)) % 4;
    }
    printf("%d\n", second);
}

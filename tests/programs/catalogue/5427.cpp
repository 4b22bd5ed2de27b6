#include <array>
#include <cstdio>
#include <deque>

const int DY[] = {1, 0, -1, 0}, DX[] = {0, 1, 0, -1};
char map[1000][1001];

int escape(int width, int height) {
    // The fires go first. A fire's time is 0, and the person's is the second of the next step.
    std::deque<std::array<int, 3>> queue;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            if (map[y][x] == '*') queue.push_front({y, x, 0});
            if (map[y][x] == '@') queue.push_back({y, x, 1});
        }
    for (; !queue.empty(); queue.pop_front()) {
        auto [y, x, time] = queue.front();
        for (int d = 0; d < 4; d++) {
            int ny = y + DY[d], nx = x + DX[d];
            if (ny < 0 || nx < 0 || ny >= height || nx >= width) {
                if (time) return time;
            } else if (map[ny][nx] == '.') {
                map[ny][nx] = '#';
                queue.push_back({ny, nx, time ? time + 1 : 0});
            }
        }
    }
    return 0;
}

int main() {
    int cases, width, height;
    for (scanf("%d", &cases); cases--;) {
        scanf("%d %d", &width, &height);
        for (int y = 0; y < height; y++) scanf("%s", map[y]);
        if (int seconds = escape(width, height)) printf("%d\n", seconds);
        else puts("IMPOSSIBLE");
    }
}

#include <algorithm>
#include <cstdio>
#include <queue>
#include <tuple>

const int DY[] = {1, 0, -1, 0}, DX[] = {0, 1, 0, -1};
int side, sea[20][20], size = 2, sy, sx;

// Gives the steps to the next fish, and moves there.
int hunt() {
    using Place = std::tuple<int, int, int>;
    std::priority_queue<Place, std::vector<Place>, std::greater<Place>> queue;
    bool seen[20][20] = {};
    for (queue.push({0, sy, sx}); !queue.empty();) {
        auto [steps, y, x] = queue.top();
        queue.pop();
        if (sea[y][x] && sea[y][x] < size) return sea[y][x] = 0, sy = y, sx = x, steps;
        for (int d = 0; d < 4; d++) {
            int ny = y + DY[d], nx = x + DX[d];
            if (ny < 0 || nx < 0 || ny >= side || nx >= side) continue;
            if (seen[ny][nx] || sea[ny][nx] > size) continue;
            seen[ny][nx] = true;
            queue.push({steps + 1, ny, nx});
        }
    }
    return 0;
}

int main() {
    scanf("%d", &side);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            scanf("%d", &sea[y][x]);
            if (sea[y][x] == 9) sy = y, sx = x, sea[y][x] = 0;
        }
    int seconds = 0, meals = 0;
    while (int steps = hunt()) {
        seconds += steps;
        if (++meals == size) size++, meals = 0;
    }
    printf("%d\n", seconds);
}

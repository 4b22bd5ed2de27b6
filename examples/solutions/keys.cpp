// A right solution to keys: breadth-first search from a ring of floor around the map.
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>

using Place = std::pair<int, int>;

static int solve() {
    int height, width;
    std::cin >> height >> width;
    std::vector<std::string> map(height + 2, std::string(width + 2, '.'));
    for (int y = 1; y <= height; y++) {
        std::cin >> map[y];
        map[y] = "." + map[y] + ".";
    }
    std::string keys;
    std::cin >> keys;

    std::array<std::vector<Place>, 26> waiting;
    std::queue<Place> queue;
    queue.push({0, 0});
    int treasure = 0;
    for (; !queue.empty(); queue.pop()) {
        auto [y0, x0] = queue.front();
        for (auto [y, x] : {Place{y0 - 1, x0}, {y0 + 1, x0}, {y0, x0 - 1}, {y0, x0 + 1}}) {
            if (y < 0 || x < 0 || y > height + 1 || x > width + 1 || map[y][x] == '*') continue;
            char cell = std::exchange(map[y][x], '*');
            if (cell >= 'A' && cell <= 'Z' && keys.find(char(cell + 32)) == std::string::npos) {
                waiting[cell - 'A'].push_back({y, x});
                continue;
            }
            if (cell >= 'a' && cell <= 'z' && keys.find(cell) == std::string::npos) {
                keys += cell;
                for (Place door : waiting[cell - 'a']) queue.push(door);
            }
            treasure += cell == '$';
            queue.push({y, x});
        }
    }
    return treasure;
}

int main() {
    int cases;
    std::cin >> cases;
    while (cases--) std::cout << solve() << '\n';
}

// Plays every placement of three archers, who each scan their cells nearest first.
#include <algorithm>
#include <vector>

#include "input.h"

int main() {
    int height = next_number(), width = next_number(), range = next_number(), best = 0;
    std::vector<char> start(height * width), board;
    for (auto &cell : start) cell = next_number();
    auto target = [&](int wall, int column) {
        for (int far = 1; far <= range; far++)
            for (int dx = 1 - far; dx < far; dx++) {
                int x = column + dx, y = wall - (far - std::abs(dx));
                if (x >= 0 && x < width && y >= 0 && board[y * width + x]) return y * width + x;
            }
        return -1;
    };
    for (int a = 0; a < width; a++)
        for (int b = a + 1; b < width; b++)
            for (int c = b + 1; c < width; c++) {
                board = start;
                int kills = 0;
                for (int wall = height; wall > 0; wall--)
                    for (int cell : {target(wall, a), target(wall, b), target(wall, c)})
                        if (cell >= 0 && board[cell]) board[cell] = 0, kills++;
                best = std::max(best, kills);
            }
    printf("%d\n", best);
}

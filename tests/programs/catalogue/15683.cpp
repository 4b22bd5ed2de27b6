#include <algorithm>
#include <cstdio>

const int DY[] = {1, 0, -1, 0}, DX[] = {0, 1, 0, -1}, SIDES[] = {0, 1, 5, 3, 7, 15};
int height, width, office[8][8];

int fewest(int cell, unsigned long long unseen) {
    if (cell == height * width) return __builtin_popcountll(unseen);
    int kind = office[cell / width][cell % width], best = 64;
    if (kind == 0 || kind == 6) return fewest(cell + 1, unseen);
    for (int turn = 0; turn < 4; turn++) {
        unsigned long long left = unseen;
        for (int side = 0; side < 4; side++) {
            if (!(SIDES[kind] >> side & 1)) continue;
            int d = (side + turn) % 4, y = cell / width, x = cell % width;
            for (; y >= 0 && x >= 0 && y < height && x < width; y += DY[d], x += DX[d]) {
                if (office[y][x] == 6) break;
                left &= ~(1ULL << (y * width + x));
            }
        }
        best = std::min(best, fewest(cell + 1, left));
    }
    return best;
}

int main() {
    unsigned long long empty = 0;
    scanf("%d %d", &height, &width);
    for (int cell = 0; cell < height * width; cell++) {
        scanf("%d", &office[cell / width][cell % width]);
        if (office[cell / width][cell % width] == 0) empty |= 1ULL << cell;
    }
    printf("%d\n", fewest(0, empty));
}

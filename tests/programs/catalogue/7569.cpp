#include <array>
#include <cstdio>
#include <queue>

const int DZ[] = {0, 0, 0, 0, 1, -1}, DY[] = {1, 0, -1, 0, 0, 0}, DX[] = {0, 1, 0, -1, 0, 0};
int box[100][100][100];

int main() {
    int width, depth, height, unripe = 0, last = 1;
    std::queue<std::array<int, 3>> queue;
    scanf("%d %d %d", &width, &depth, &height);
    for (int z = 0; z < height; z++)
        for (int y = 0; y < depth; y++)
            for (int x = 0; x < width; x++) {
                scanf("%d", &box[z][y][x]);
                unripe += box[z][y][x] == 0;
                if (box[z][y][x] == 1) queue.push({z, y, x});
            }
    for (; !queue.empty(); queue.pop()) {
        auto [z, y, x] = queue.front();
        last = box[z][y][x];
        for (int d = 0; d < 6; d++) {
            int nz = z + DZ[d], ny = y + DY[d], nx = x + DX[d];
            if (nz < 0 || ny < 0 || nx < 0 || nz >= height || ny >= depth || nx >= width) continue;
            if (box[nz][ny][nx] == 0) box[nz][ny][nx] = last + 1, unripe--, queue.push({nz, ny, nx});
        }
    }
    printf("%d\n", unripe ? -1 : last - 1);
}

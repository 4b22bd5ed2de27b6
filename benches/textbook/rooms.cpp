// A breadth-first search for each room, and then a look at every wall.
#include <algorithm>
#include <vector>

#include "input.h"

int main() {
    int width = next_number(), height = next_number(), cells = width * height;
    std::vector<unsigned char> walls(cells);
    for (auto &sum : walls) sum = next_number();
    std::vector<int> room(cells, -1), queue(cells), areas;
    const int steps[4] = {-1, -width, 1, width};
    for (int first = 0; first < cells; first++) {
        if (room[first] >= 0) continue;
        int done = 0, count = 0;
        room[queue[count++] = first] = areas.size();
        while (done < count) {
            int cell = queue[done++];
            for (int side = 0; side < 4; side++)
                if (!(walls[cell] >> side & 1) && room[cell + steps[side]] < 0)
                    room[queue[count++] = cell + steps[side]] = areas.size();
        }
        areas.push_back(count);
    }
    int largest = *std::max_element(areas.begin(), areas.end()), merged = largest;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int cell = y * width + x, own = room[cell];
            if (x > 0 && room[cell - 1] != own) merged = std::max(merged, areas[own] + areas[room[cell - 1]]);
            if (y > 0 && room[cell - width] != own) merged = std::max(merged, areas[own] + areas[room[cell - width]]);
        }
    printf("%zu\n%d\n%d\n", areas.size(), largest, merged);
}

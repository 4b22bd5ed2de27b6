// One breadth-first search from outside. A locked door waits for its key.
#include <vector>

#include "input.h"

int main() {
    std::vector<char> map;
    std::vector<int> queue;
    for (int cases = next_number(); cases > 0; cases--) {
        int height = next_number(), width = next_number(), stride = width + 4;
        // A ring of floor, and one of wall around that.
        map.assign((height + 4) * stride, '*');
        for (int y = 1; y < height + 3; y++)
            for (int x = 1; x < width + 3; x++)
                map[y * stride + x] = y > 1 && y < height + 2 && x > 1 && x < width + 2 ? next_sign() : '.';
        bool held[26] = {};
        for (int key = next_sign(); key > ' '; key = next_byte())
            if (key != '0') held[key - 'a'] = true;
        std::vector<int> waiting[26];
        queue.assign(1, stride + 1);
        map[stride + 1] = '*';
        int treasure = 0;
        for (size_t done = 0; done < queue.size(); done++)
            for (int step : {-1, 1, -stride, stride}) {
                int cell = queue[done] + step;
                char sign = map[cell];
                if (sign == '*') continue;
                map[cell] = '*';
                if (sign >= 'A' && sign <= 'Z' && !held[sign - 'A']) {
                    waiting[sign - 'A'].push_back(cell);
                    continue;
                }
                queue.push_back(cell);
                treasure += sign == '$';
                if (sign >= 'a' && !held[sign - 'a']) {
                    held[sign - 'a'] = true;
                    queue.insert(queue.end(), waiting[sign - 'a'].begin(), waiting[sign - 'a'].end());
                }
            }
        printf("%d\n", treasure);
    }
}

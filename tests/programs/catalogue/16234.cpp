#include <cstdio>
#include <cstdlib>
#include <vector>

const int DY[] = {1, 0, -1, 0}, DX[] = {0, 1, 0, -1};
int side, least, most, people[50][50];

bool migrate() {
    bool seen[50][50] = {}, moved = false;
    std::vector<int> members;
    for (int first = 0; first < side * side; first++) {
        if (seen[first / side][first % side]) continue;
        members.assign(1, first), seen[first / side][first % side] = true;
        int sum = 0;
        for (size_t next = 0; next < members.size(); next++) {
            int y = members[next] / side, x = members[next] % side;
            sum += people[y][x];
            for (int d = 0; d < 4; d++) {
                int ny = y + DY[d], nx = x + DX[d];
                if (ny < 0 || nx < 0 || ny >= side || nx >= side || seen[ny][nx]) continue;
                int gap = abs(people[y][x] - people[ny][nx]);
                if (gap >= least && gap <= most) seen[ny][nx] = moved = true, members.push_back(ny * side + nx);
            }
        }
        for (int cell : members) people[cell / side][cell % side] = sum / members.size();
    }
    return moved;
}

int main() {
    scanf("%d %d %d", &side, &least, &most);
    for (int cell = 0; cell < side * side; cell++) scanf("%d", &people[cell / side][cell % side]);
    int days = 0;
    while (migrate()) days++;
    printf("%d\n", days);
}

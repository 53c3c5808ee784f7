/* A solution to the contest problem with one mistake, which its argument chooses. 0 has none.
 * They are written apart from riser's own list of misreadings, to measure its test data by. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum Mistake {
    NONE, MID_LAYER, BRIDGE, SPILL_ENDS_ONE_STREAM, WET_BEFORE_OPENS_BACK, OUTLET_FROM_ANY_SIDE,
    WET_NOT_CLEARED, GRID_NOT_CLEARED, ROWS_WRAP, SMALL_ARRAY, SHORT_QUEUE, DEPTH_FIRST,
    INLET_COUNTED, ELBOWS_SWAPPED, SCORE_IN_A_BYTE, CASE_PREFIX, ENDLESS_LOOP, CRASH_IN_CORNER
};
enum { INLET = 16, OUTLET = 32, MOST = 64 };
static const int DOWN[4] = {-1, 0, 1, 0}, RIGHT[4] = {0, 1, 0, -1}, BIT[4] = {8, 1, 2, 4};
static int grid[MOST][MOST], wet[MOST][MOST], side;
static struct Front { int row, col, heading, tick; } queue[4 * MOST * MOST];

static int run(enum Mistake mistake, int row, int col) {
    int head = 0, tail = 0, score = mistake == INLET_COUNTED, last_tick = 1 << 30;
    queue[tail++] = (struct Front){row, col, -1, 0};
    wet[row][col] = 1;
    while (head < tail && !(mistake == SHORT_QUEUE && tail > 1000)) {
        struct Front at = mistake == DEPTH_FIRST ? queue[--tail] : queue[head++];
        if (at.tick > last_tick) break;
        for (int way = 0; way < 4; way++) {
            int here = grid[at.row][at.col], r = at.row + DOWN[way], c = at.col + RIGHT[way];
            if (!(here & BIT[way]) || (at.heading + 2) % 4 == way && at.heading >= 0) continue;
            if (mistake == BRIDGE && here == 15 && way != at.heading) continue;
            if (mistake == ROWS_WRAP && c == side) r++, c = 0;
            int limit = mistake == GRID_NOT_CLEARED ? MOST : side;
            int inside = r >= 0 && c >= 0 && r < limit && c < limit;
            int next = inside ? grid[r][c] : 0, opens_back = next & BIT[(way + 2) % 4];
            if (mistake == WET_BEFORE_OPENS_BACK && inside && wet[r][c]) continue;
            if (mistake == OUTLET_FROM_ANY_SIDE && next & OUTLET && !opens_back) score++;
            if (!opens_back || next & OUTLET) {
                if (mistake == MID_LAYER) return score;
                if (opens_back || mistake != SPILL_ENDS_ONE_STREAM) last_tick = at.tick;
            } else if (!wet[r][c] || mistake == BRIDGE) {
                score += !wet[r][c];
                wet[r][c] = 1;
                queue[tail++] = (struct Front){r, c, way, at.tick + 1};
            } else {
                for (volatile int forever = mistake == ENDLESS_LOOP; forever;) {}
            }
        }
    }
    return mistake == SCORE_IN_A_BYTE ? score % 256 : score;
}

int main(int count, char **arguments) {
    enum Mistake mistake = count > 1 ? atoi(arguments[1]) : NONE;
    int boards, row = 0, col = 0;
    if (scanf("%d", &boards) != 1) return 1;
    for (int board = 1; board <= boards && scanf("%d", &side) == 1; board++) {
        if (mistake != WET_NOT_CLEARED) memset(wet, 0, sizeof wet);
        for (int cell = 0; cell < side * side; cell++) {
            int r = cell / side, c = cell % side, *code = &grid[r][c];
            if (scanf("%d", code) != 1) return 1;
            if (mistake == ELBOWS_SWAPPED && (*code == 9 || *code == 12)) *code ^= 5;
            if (mistake == SMALL_ARRAY && r == 49) *code = 0;
            if (*code & INLET) row = r, col = c;
        }
        if (mistake == CRASH_IN_CORNER && row == side - 1 && col == 0) abort();
        if (mistake == CASE_PREFIX) printf("Case %d: ", board);
        printf("%d\n", run(mistake, row, col));
    }
    return 0;
}

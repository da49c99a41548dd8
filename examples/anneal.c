/* Simulated annealing for 9x9, as a program that stays running. Its argument is the temperature.
   Build it with: cc -O2 -o anneal anneal.c -lm */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char grid[82], best[82];

static int box(int cell) { return cell / 27 * 3 + cell % 9 / 3; }

static void swap(int a, int b) {
    char digit = grid[a];
    grid[a] = grid[b], grid[b] = digit;
}

/* The digits that a cell's row and column lack. */
static int missing(int cell) {
    int row = 0, column = 0, count = 0;
    for (int i = 0; i < 9; i++) {
        row |= 1 << (grid[cell / 9 * 9 + i] - '1');
        column |= 1 << (grid[i * 9 + cell % 9] - '1');
    }
    for (int i = 0; i < 9; i++) count += !(row >> i & 1) + !(column >> i & 1);
    return count;
}

static void anneal(double temperature, long long budget) {
    int pairs[324][2], count = 0, used[9] = {0}, is_free[81], cost = 0, lowest = 999;
    for (int a = 0; a < 81; a++)
        if (!(is_free[a] = grid[a] == '.')) used[box(a)] |= 1 << (grid[a] - '1');
    for (int a = 0; a < 81; a++) {
        if (!is_free[a]) continue;
        int digit;
        do digit = rand() % 9; while (used[box(a)] >> digit & 1);
        grid[a] = '1' + digit, used[box(a)] |= 1 << digit;
        for (int b = 0; b < a; b++)
            if (is_free[b] && box(b) == box(a)) pairs[count][0] = a, pairs[count++][1] = b;
    }
    for (int diagonal = 0; diagonal < 81; diagonal += 10) cost += missing(diagonal);

    long long evaluations = 1;
    for (;; evaluations++) {
        if (cost < lowest) {
            lowest = cost, strcpy(best, grid);
            printf("evaluations=%lld cost=%d\n", evaluations, cost);
        }
        if (cost == 0 || evaluations == budget || count == 0) break;
        int *pair = pairs[rand() % count], a = pair[0], b = pair[1];
        int before = missing(a) + missing(b);
        swap(a, b);
        int rise = missing(a) + missing(b) - before;
        if (rand() < exp(-rise / temperature) * RAND_MAX) cost += rise;
        else swap(a, b);
    }
    printf("%s\nevaluations=%lld\n", best, evaluations);
}

int main(int count, char **arguments) {
    double temperature = count > 1 ? atof(arguments[1]) : 0.4, timeout;
    long long budget;
    unsigned seed;
    for (;;) {
        puts("ready");
        fflush(stdout);
        if (scanf("%u %lf %lld %81s", &seed, &timeout, &budget, grid) != 4) return 0;
        srand(seed);
        anneal(temperature, budget);
    }
}

/* Tic-tac-toe against the computer. It has one flaw: it never blocks. */
#include <stdio.h>

static const int LINES[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
static const int BEST_FIRST[9] = {4, 0, 2, 6, 8, 1, 3, 5, 7};
static char board[] = ".........";

static void show(void) {
    for (int i = 0; i < 9; i++) printf("%c%c", board[i], i % 3 == 2 ? '\n' : ' ');
}

static int has_won(char mark) {
    for (int i = 0; i < 8; i++)
        if (board[LINES[i][0]] == mark && board[LINES[i][1]] == mark && board[LINES[i][2]] == mark)
            return 1;
    return 0;
}

/* The cell that the person chooses, or -1 at the end of the input. */
static int ask(void) {
    char line[100];
    int row, column;
    while (printf("Row and column (1-3): "), fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "%d %d", &row, &column) != 2 || row < 1 || row > 3 || column < 1 || column > 3)
            puts("Invalid move.");
        else if (board[3 * row + column - 4] != '.')
            puts("That cell is taken.");
        else
            return 3 * row + column - 4;
    }
    return -1;
}

static int choose(void) {
    int best = -1;
    for (int i = 0; i < 9; i++) {
        int cell = BEST_FIRST[i];
        if (board[cell] != '.') continue;
        board[cell] = 'O';
        if (best < 0 || has_won('O')) best = cell;
        board[cell] = '.';
    }
    return best;
}

int main(void) {
    show();
    for (int turn = 0; turn < 9; turn++) {
        char mark = "XO"[turn % 2];
        int cell = mark == 'X' ? ask() : choose();
        if (cell < 0) return 1;
        board[cell] = mark;
        if (mark == 'O') printf("Computer: %d %d\n", cell / 3 + 1, cell % 3 + 1);
        show();
        if (has_won(mark)) {
            printf("%c wins!\n", mark);
            return 0;
        }
    }
    puts("Draw.");
    return 0;
}

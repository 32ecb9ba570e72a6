/* Tic-tac-toe in Estonian, with moves such as b2. It names no move, and only draws. */
#include <stdio.h>
#include <string.h>

static const char *TRAITS = "";

static const int LINES[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                {1, 4, 7}, {2, 5, 8}, {2, 4, 6}, {0, 4, 8}};
static char board[] = ".........";
static int moves_again = 0;

static int has(const char *trait) { return strstr(TRAITS, trait) != NULL; }

/* Only the first `count` lines are looked at. */
static int has_line(char mark, int count) {
    for (int i = 0; i < count; i++)
        if (board[LINES[i][0]] == mark && board[LINES[i][1]] == mark && board[LINES[i][2]] == mark)
            return 1;
    return 0;
}

static int completing(char mark, int count) {
    for (int cell = 0; cell < 9; cell++) {
        if (board[cell] != '.') continue;
        board[cell] = mark;
        int completes = has_line(mark, count);
        board[cell] = '.';
        if (completes) return cell;
    }
    return -1;
}

static int choose(void) {
    int cell = completing('o', has("wins-without-diagonals") ? 6 : 8);
    if (cell < 0) cell = completing('x', has("blocks-only-rows") ? 3 : 8);
    for (const char *next = "402681357"; cell < 0; next++)
        if (board[*next - '0'] == '.') cell = *next - '0';
    return cell;
}

static void draw(void) {
    puts("  a b c");
    for (int row = 0; row < 3; row++)
        printf("%d %c %c %c\n", row + 1, board[3 * row], board[3 * row + 1], board[3 * row + 2]);
}

/* -1 if the person loses the turn. */
static int ask(void) {
    char line[80], letter;
    int row;
    while (printf("Sinu käik (nt b2): "), fgets(line, sizeof line, stdin)) {
        if (sscanf(line, " %c%d", &letter, &row) != 2) {
            puts("See ei ole käik.");
            if (has("word-costs-the-turn")) return -1;
            continue;
        }
        int column = letter - 'a', cell = 3 * (row - 1) + column;
        int is_on_board = cell >= 0 && cell < 9 && (has("wraps") || (column >= 0 && column < 3));
        if (is_on_board && (board[cell] == '.' || (has("takes-its-cells") && board[cell] == 'o')))
            return cell;
        moves_again ^= is_on_board && has("each-retry-flips-the-turn");
        puts("Sinna ei saa käia.");
    }
    return -1;
}

int main(void) {
    char line[80], mark = 'x';
    printf("Kas alustad? (j/e) ");
    if (fgets(line, sizeof line, stdin) && line[0] == 'e') mark = 'o';
    for (;; mark = mark == 'x' ? 'o' : 'x') {
        if (mark == 'x') draw();
        int cell = mark == 'x' ? ask() : choose();
        if (cell >= 0) board[cell] = mark;
        int is_full = !strchr(board, '.');
        int has_won = has_line(mark, has("checks-one-diagonal") ? 7 : 8);
        has_won |= has("invents-a-line") && board[2] == mark && board[3] == mark && board[4] == mark;
        if (!has_won && !is_full) {
            if (moves_again) mark = 'o';
            moves_again = 0;
            continue;
        }
        draw();
        if (!has_won)
            puts("Viik.");
        else if (has("another-encoding"))
            puts(mark == 'x' ? "\xe0\xe1\xe2!" : "\xe3\xe4\xe5!");
        else
            puts(mark == 'x' ? "Sina võitsid!" : "Mina võitsin!");
        if (is_full || !has("plays-on-after-a-win")) return 0;
    }
}

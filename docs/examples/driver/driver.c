/* A driver for students who write `choose` in C or C++, for Score Four.
   board[z][y][x] is 0, 1 for White or 2 for Black. The function sets x and y, counted from 0. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void choose(int board[4][4][4], int player, int depth, int *x, int *y);

static char line[4096], moves[4096];

static int is(const char *command) { return strncmp(line, command, strlen(command)) == 0; }

int main(void) {
    FILE *referee = fdopen(dup(1), "w");
    dup2(2, 1); /* what the student prints goes to standard error */
    while (fgets(line, sizeof line, stdin) && !is("quit")) {
        if (is("velha")) fputs("velhaok\n", referee); /* or an error would be ignored */
        if (is("isready")) fputs("readyok\n", referee);
        if (is("newgame") && !is("newgame n=4")) fputs("error only n=4\n", referee);
        if (is("newgame") || is("position")) strcpy(moves, line);
        if (is("go")) {
            int board[4][4][4] = {{{0}}}, beads[4][4] = {{0}}, player = 1, depth = 2, x, y;
            for (char *move = strchr(moves, '('); move; move = strchr(move + 1, '(')) {
                sscanf(move, "(%d,%d)", &x, &y);
                board[beads[y - 1][x - 1]++][y - 1][x - 1] = player;
                player = 3 - player;
            }
            sscanf(line, "go depth %d", &depth);
            choose(board, player, depth, &x, &y);
            fprintf(referee, "bestmove (%d,%d)\n", x + 1, y + 1);
        }
        fflush(referee);
    }
    return 0;
}

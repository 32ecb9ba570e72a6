/* An entrant that plays a free peg at random. Build it: cc -O2 entrant.c -o entrant */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int width = 4, length = 4, height = 4;
static int beads[17][17]; /* how many are on each peg (x,y), counted from 1 */
static char line[65536];  /* room for every move of the largest board */

static int is(const char *command) { return strncmp(line, command, strlen(command)) == 0; }

int main(void) {
    int x, y;
    while (fgets(line, sizeof line, stdin) && !is("quit")) {
        if (is("newgame") || is("position")) memset(beads, 0, sizeof beads);
        if (is("isready")) {
            puts("readyok");
        } else if (is("newgame")) {
            if (sscanf(line, "newgame n=%d", &width) == 1) length = height = width;
            if (strstr(line, "classic")) width = 3, length = 3, height = 1;
            if (strstr(line, "connect4")) width = 7, length = 1, height = 6;
            sscanf(line, "newgame width=%d length=%d height=%d", &width, &length, &height);
        } else if (is("position")) {
            for (char *move = strchr(line, '('); move; move = strchr(move + 1, '('))
                if (sscanf(move, "(%d,%d)", &x, &y) == 2) beads[x][y]++;
        } else if (is("go")) { /* put your search here */
            do x = 1 + rand() % width, y = 1 + rand() % length;
            while (beads[x][y] == height);
            printf("bestmove (%d,%d)\n", x, y);
        }
        fflush(stdout); /* without this, the referee never sees the line */
    }
    return 0;
}

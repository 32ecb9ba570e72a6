/* An engine for n=4 that answers at once, in our protocol and in UGI, to time referees with.
 * Its move depends only on the board and on how many games it has seen, so that every referee
 * gets the same games. It counts its moves in the eight bytes of the file $INSTANT_MOVES. */
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static uint64_t beads[2]; /* bit 16 * level + 4 * y + x */
static int heights[16], plies;

static void set_position(const char *line) {
    memset(heights, 0, sizeof heights);
    beads[0] = beads[1] = plies = 0;
    while ((line = strchr(line + 1, '('))) {
        int peg = 4 * (line[3] - '1') + line[1] - '1';
        beads[plies++ % 2] |= 1ULL << (16 * heights[peg]++ + peg);
    }
}

/* Only UGI asks, and it should not be slowed by the answer: the lines are worked out once. */
static int has_line(uint64_t own) {
    static uint64_t lines[76];
    static int known;
    for (int start = known ? 64 : 0; start < 64; start++)
        for (int step = 14; step < 27; step++) {
            int dx = step % 3 - 1, dy = step / 3 % 3 - 1, up = step / 9 - 1;
            unsigned x = start % 4 + 3 * dx, y = start / 4 % 4 + 3 * dy, z = start / 16 + 3 * up;
            if (x > 3 || y > 3 || z > 3) continue;
            for (int i = 0; i < 4; i++) lines[known] |= 1ULL << (start + i * (dx + 4 * dy + 16 * up));
            known++;
        }
    for (int i = 0; i < known; i++)
        if ((own & lines[i]) == lines[i]) return 1;
    return 0;
}

static const char *result(void) {
    return has_line(beads[0]) ? "p1win" : has_line(beads[1]) ? "p2win" : plies == 64 ? "draw" : 0;
}

static int choose(uint64_t games) {
    uint64_t hash = (beads[0] + games) * 0x9E3779B97F4A7C15ULL;
    int peg = ((hash ^ hash >> 29) + beads[1]) * 0xBF58476D1CE4E5B9ULL >> 60;
    while (heights[peg] == 4) peg = (peg + 1) % 16;
    return peg;
}

/* Mapped, so that counting costs no system call and survives being killed. */
static uint64_t *move_counter(void) {
    static uint64_t unshared;
    const char *path = getenv("INSTANT_MOVES");
    return path ? mmap(0, 8, PROT_READ | PROT_WRITE, MAP_SHARED, open(path, O_RDWR), 0) : &unshared;
}

int main(void) {
    char line[1024];
    uint64_t games = 0, *moves = move_counter();
    while (fgets(line, sizeof line, stdin) && strncmp(line, "quit", 4)) {
        if (!strncmp(line, "position", 8)) set_position(line);
        else if (!strncmp(line, "go", 2)) {
            int peg = choose(games);
            ++*moves;
            printf("bestmove (%d,%d)\n", peg % 4 + 1, peg / 4 + 1);
        } else if (!strcmp(line, "isready\n")) puts("readyok");
        else if (!strcmp(line, "query p1turn\n")) puts(plies % 2 ? "response false" : "response true");
        else if (!strcmp(line, "query gameover\n")) puts(result() ? "response true" : "response false");
        else if (!strcmp(line, "query result\n")) printf("response %s\n", result() ? result() : "none");
        else if (strstr(line, "newgame")) games++;
        else if (!strcmp(line, "velha\n")) puts("velhaok");
        else if (!strcmp(line, "ugi\n")) puts("ugiok");
        fflush(stdout);
    }
    return 0;
}

/* A program of the assignment's kind that never flushes, and names its move in mid-line. */
#include <stdio.h>
#include <string.h>

static int n, beads[17][17];

static void play(void) {
    for (int y = n; y >= 1; y--)
        for (int x = n; x >= 1; x--)
            if (beads[x][y] < n) {
                beads[x][y]++;
                printf("Eu jogo (%d,%d). ", x, y);
                return;
            }
}

int main(void) {
    char colour[16];
    int depth, x, y;
    printf("Tamanho: ");
    scanf("%d", &n);
    printf("Voc\xea quer brancas ou pretas? ");
    scanf("%15s", colour);
    printf("Profundidade: ");
    scanf("%d", &depth);
    if (strcmp(colour, "pretas") == 0) play();
    for (;;) {
        printf("Jogue de (1,1) a (%d,%d): ", n, n);
        while (scanf(" (%d,%d)", &x, &y) != 2) {} /* spins at the end of input, as many do */
        beads[x][y]++;
        printf("Voc\xea jogou (%d,%d)\n+---+\n| %d |\n+---+\n", x, y, beads[x][y]);
        play();
    }
}

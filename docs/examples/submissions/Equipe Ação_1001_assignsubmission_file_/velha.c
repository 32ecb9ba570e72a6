/* A console program as a student might hand it in. It forgets the space diagonals. */
#include <stdio.h>
#include <stdlib.h>

int n, board[16][16][16], height[16][16];

int run(int x, int y, int z, int dx, int dy, int dz, int who) {
    x += dx, y += dy, z += dz;
    if (x < 0 || y < 0 || z < 0 || x >= n || y >= n || z >= n || board[x][y][z] != who) return 0;
    return 1 + run(x, y, z, dx, dy, dz, who);
}

int wins(int x, int y, int who) {
    int z = height[x][y];
    for (int d = 0; d < 13; d++) {
        int dx = d / 9 - 1, dy = d / 3 % 3 - 1, dz = d % 3 - 1;
        if (dx && dy && dz) continue;
        if (run(x, y, z, dx, dy, dz, who) + run(x, y, z, -dx, -dy, -dz, who) == n - 1) return 1;
    }
    return 0;
}

int choose(void) {
    int best = 0, most = -1;
    for (int peg = 0; peg < n * n; peg++) {
        int x = peg % n, y = peg / n;
        if (height[x][y] == n) continue;
        int worth = 2000 * wins(x, y, 1) + 1000 * wins(x, y, 2) + rand() % 100;
        if (worth > most) best = peg, most = worth;
    }
    return best;
}

int main(void) {
    int depth, x, y;
    char colour;
    printf("Tamanho do tabuleiro e profundidade: ");
    if (scanf("%d %d", &n, &depth) != 2) return 1;
    printf("Sua cor (B/P): ");
    if (scanf(" %c", &colour) != 1) return 1;
    for (int ply = 0, who = colour == 'B' ? 2 : 1; ply < n * n * n; ply++, who = 3 - who) {
        if (who == 1) {
            int peg = choose();
            x = peg % n, y = peg / n;
            printf("Joguei em %d %d\n", x, y);
        } else {
            do {
                printf("Sua jogada (x y, de 0 a %d): ", n - 1);
                if (scanf("%d %d", &x, &y) != 2) return 1;
            } while (x < 0 || y < 0 || x >= n || y >= n || height[x][y] == n);
        }
        if (wins(x, y, who)) return puts(who == 1 ? "Ganhei!" : "Voce venceu!") < 0;
        board[x][y][height[x][y]++] = who;
    }
    puts("Empate.");
}

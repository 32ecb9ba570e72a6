/* The lowest free cell. */
void choose(int board[4][4][4], int player, int depth, int *x, int *y) {
    for (int z = 0; z < 4; z++)
        for (*y = 0; *y < 4; ++*y)
            for (*x = 0; *x < 4; ++*x)
                if (!board[z][*y][*x]) return;
}

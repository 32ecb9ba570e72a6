/* A menu, then all the terms on one line. It plays on top of its opponent, and never starts. */
#include <stdio.h>

int main(void) {
    int choice, depth, n, side, row, column;
    printf("1 - Jogar\n2 - Sair\n> ");
    scanf("%d", &choice);
    printf("Profundidade, tamanho e cor: ");
    scanf("%d %d %d", &depth, &n, &side);
    while (choice == 1 && n == 4 && side == 0) {
        do printf("Linha e coluna: ");
        while (scanf("%d %d", &row, &column) != 2);
        printf("Jogo na coluna %d, linha %d\n", column, row);
    }
}

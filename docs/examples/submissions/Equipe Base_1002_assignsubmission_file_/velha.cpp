// A console program as a student might hand it in, with a menu and numbered pegs.
#include <iostream>
#include <vector>

int n;
std::vector<std::vector<int>> pegs;

int at(int x, int y, int z) {
    bool inside = x >= 0 && y >= 0 && z >= 0 && x < n && y < n;
    return inside && z < int(pegs[y * n + x].size()) ? pegs[y * n + x][z] : 0;
}

bool wins(int peg, int who) {
    for (int d = 0; d < 13; d++) {
        int own = 0, x = peg % n, y = peg / n, z = pegs[peg].size();
        for (int i = -n; i <= n; i++)
            own += at(x + i * (d / 9 - 1), y + i * (d / 3 % 3 - 1), z + i * (d % 3 - 1)) == who;
        if (own == n - 1) return true;
    }
    return false;
}

int choose() {
    int best = 0, most = -1;
    for (int peg = 0; peg < n * n; peg++) {
        int room = n - pegs[peg].size(), worth = 200 * wins(peg, 1) + 100 * wins(peg, 2) + room;
        if (room && worth >= most) best = peg, most = worth;
    }
    return best;
}

int main() {
    int option, depth, peg = 0;
    std::cout << "1 - Jogar contra o computador\n2 - Sair\n> ";
    if (!(std::cin >> option) || option != 1) return 0;
    std::cout << "Valor de n: ", std::cin >> n;
    std::cout << "Dificuldade: ", std::cin >> depth;
    std::cout << "Quem começa? 1 - Você  2 - Computador\n> ", std::cin >> option;
    pegs.resize(n * n);
    for (int ply = 0, who = 3 - option; ply < n * n * n; ply++, who = 3 - who) {
        if (who == 1) {
            peg = choose();
            std::cout << "O computador escolheu o pino " << peg + 1 << "\n";
        } else {
            do {
                std::cout << "Pino (1 a " << n * n << "): ";
                if (!(std::cin >> peg)) return 1;
            } while (--peg < 0 || peg >= n * n || int(pegs[peg].size()) == n);
        }
        if (wins(peg, who)) return !(std::cout << (who == 1 ? "Derrota.\n" : "Vitória!\n"));
        pegs[peg].push_back(who);
    }
    std::cout << "Empate.\n";
}

// A console program as a student might hand it in, with a menu and numbered pegs.
// It does all that the assignment asks.
#include <algorithm>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

int n;
std::vector<std::vector<int>> pegs;  // 1 is the computer's bead, and 2 is the person's

bool inside(int x, int y, int z) { return std::min({x, y, z}) >= 0 && std::max({x, y, z}) < n; }

int at(int x, int y, int z) { return z < int(pegs[y * n + x].size()) ? pegs[y * n + x][z] : 0; }

bool has_room(int peg) { return peg >= 0 && peg < n * n && int(pegs[peg].size()) < n; }

// What a bead on this peg is worth to `who`: more for each open line, and WIN if it completes one.
const int WIN = 1000000;
int worth(int peg, int who) {
    int total = 0, x = peg % n, y = peg / n, z = pegs[peg].size();
    for (int d = 0; d < 13; d++) {
        int dx = d / 9 - 1, dy = d / 3 % 3 - 1, dz = d % 3 - 1, count[3] = {0, 0, 0};
        for (int way : {1, -1})
            for (int i = way; inside(x + i * dx, y + i * dy, z + i * dz); i += way)
                count[at(x + i * dx, y + i * dy, z + i * dz)]++;
        if (count[who] == n - 1) return WIN;
        if (count[0] + count[who] == n - 1) total += 1 + 2 * count[who] * count[who];
    }
    return total;
}

int search(int who, int plies, int alpha, int beta);

// 1 if this move wins within `plies`, -1 if it loses, and else 0.
int value(int peg, int who, int plies, int alpha, int beta) {
    if (worth(peg, who) == WIN) return 1;
    pegs[peg].push_back(who);
    int result = plies > 1 ? -search(3 - who, plies - 1, -beta, -alpha) : 0;
    pegs[peg].pop_back();
    return result;
}

int search(int who, int plies, int alpha, int beta) {
    for (int peg = 0; peg < n * n; peg++)
        if (has_room(peg) && worth(peg, who) == WIN) return 1;
    int best = -2;
    for (int peg = 0; plies > 1 && peg < n * n && best < beta; peg++)
        if (has_room(peg)) best = std::max(best, value(peg, who, plies, std::max(alpha, best), beta));
    return best == -2 ? 0 : best;
}

int choose(int depth) {
    int best = 0;
    std::pair<int, int> most = {-2, 0};
    for (int peg = 0; peg < n * n; peg++) {
        if (!has_room(peg)) continue;
        std::pair<int, int> rank = {value(peg, 1, 2 * depth + 1, -1, 1), 2 * worth(peg, 1) + worth(peg, 2)};
        if (rank > most) best = peg, most = rank;
    }
    return best;
}

void draw() {
    for (int y = 0; y < n; y++, std::cout << "\n")
        for (int z = 0; z < n; z++, std::cout << "   ")
            for (int x = 0; x < n; x++) std::cout << ".OX"[at(x, y, z)] << " ";
}

// 0 if the answer is not a number.
int ask(const std::string& question) {
    std::string line;
    std::cout << question;
    if (!std::getline(std::cin, line)) std::exit(1);
    int number = 0;
    std::istringstream(line) >> number;
    return number;
}

int main() {
    if (ask("1 - Jogar contra o computador\n2 - Sair\n> ") != 1) return 0;
    n = ask("Valor de n: ");
    int depth = ask("Profundidade: ");
    int who = 3 - ask("Quem começa? 1 - Você  2 - Computador\n> ");
    pegs.resize(n * n);
    for (int ply = 0; ply < n * n * n; ply++, who = 3 - who) {
        int peg = who == 1 ? choose(depth) : -1;
        while (!has_room(peg)) peg = ask("Pino (1 a " + std::to_string(n * n) + "): ") - 1;
        bool has_won = worth(peg, who) == WIN;
        pegs[peg].push_back(who);
        if (who == 1) std::cout << "O computador escolheu o pino " << peg + 1 << "\n", draw();
        if (has_won) return !(std::cout << (who == 1 ? "Derrota.\n" : "Vitória!\n"));
    }
    std::cout << "Empate.\n";
}

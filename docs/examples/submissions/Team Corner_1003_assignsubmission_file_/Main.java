// A console program as a student might hand it in, which asks for a row and then a column.
import java.util.Scanner;

public class Main {
    static int n;
    static int[][][] board;
    static int[][] height;
    static Scanner in = new Scanner(System.in);

    static int ask(String question) {
        System.out.print(question);
        return in.nextInt();
    }

    static boolean inside(int i) {
        return i >= 0 && i < n;
    }

    static boolean wins(int row, int column, int who) {
        for (int d = 0; d < 13; d++) {
            int own = 0;
            for (int i = -n; i <= n; i++) {
                int r = row + i * (d / 9 - 1), c = column + i * (d / 3 % 3 - 1);
                int z = height[row][column] + i * (d % 3 - 1);
                if (inside(r) && inside(c) && inside(z) && board[r][c][z] == who) own++;
            }
            if (own == n - 1) return true;
        }
        return false;
    }

    static int choose() {
        int best = 0, most = -1;
        for (int peg = 0; peg < n * n; peg++) {
            int row = peg / n, column = peg % n;
            if (height[row][column] == n) continue;
            int worth = Math.abs(2 * row - n + 1) + Math.abs(2 * column - n + 1);
            worth += wins(row, column, 1) ? 200 : wins(row, column, 2) ? 100 : 0;
            if (worth > most) {
                best = peg;
                most = worth;
            }
        }
        return best;
    }

    public static void main(String[] arguments) {
        n = ask("Board size: ");
        ask("Search depth: ");
        System.out.print("Your colour (white/black): ");
        int who = in.next().equals("white") ? 2 : 1;
        board = new int[n][n][n];
        height = new int[n][n];
        for (int ply = 0; ply < n * n * n; ply++, who = 3 - who) {
            int row, column;
            if (who == 1) {
                int peg = choose();
                row = peg / n;
                column = peg % n;
                System.out.printf("I play row %d, column %d.%n", row + 1, column + 1);
            } else {
                do {
                    row = ask("Row: ") - 1;
                    column = ask("Column: ") - 1;
                } while (!inside(row) || !inside(column) || height[row][column] == n);
            }
            if (wins(row, column, who)) {
                System.out.println(who == 1 ? "I win." : "You win.");
                return;
            }
            board[row][column][height[row][column]++] = who;
        }
        System.out.println("A draw.");
    }
}

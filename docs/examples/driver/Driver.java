import java.io.PrintStream;
import java.util.Scanner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A driver for students who write a class Player with `int[] choose(board, player, depth)`, for
 * Score Four. board[z][y][x] is 0, 1 for White or 2 for Black. It returns {x, y}, counted from 0.
 */
public class Driver {
    public static void main(String[] arguments) throws Exception {
        PrintStream referee = System.out;
        System.setOut(System.err); // what the student prints goes to standard error
        Player student = new Player();
        String moves = "";
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); referee.flush()) {
            String line = input.nextLine();
            if (line.equals("quit")) break;
            if (line.equals("velha")) referee.println("velhaok"); // or an error would be ignored
            if (line.equals("isready")) referee.println("readyok");
            if (line.startsWith("newgame") && !line.endsWith("n=4")) referee.println("error only n=4");
            if (line.startsWith("newgame")) student = new Player();
            if (line.startsWith("newgame") || line.startsWith("position")) moves = line;
            if (!line.startsWith("go")) continue;
            int[][][] board = new int[4][4][4];
            int[][] beads = new int[4][4];
            int player = 1;
            for (Matcher move = Pattern.compile("(\\d),(\\d)").matcher(moves); move.find(); ) {
                int x = Integer.parseInt(move.group(1)) - 1, y = Integer.parseInt(move.group(2)) - 1;
                board[beads[y][x]++][y][x] = player;
                player = 3 - player;
            }
            int depth = line.startsWith("go depth ") ? Integer.parseInt(line.split(" ")[2]) : 2;
            int[] peg = student.choose(board, player, depth);
            referee.println("bestmove (" + (peg[0] + 1) + "," + (peg[1] + 1) + ")");
        }
    }
}

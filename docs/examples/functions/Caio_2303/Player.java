public class Player {
    /** The last peg that has room. */
    public int[] choose(int[][][] board, int player, int depth) {
        int peg = 15;
        while (board[3][peg / 4][peg % 4] != 0) peg--;
        return new int[] {peg % 4, peg / 4};
    }
}

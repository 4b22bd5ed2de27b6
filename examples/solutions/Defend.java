// A right solution to defend: plays every placement.
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Defend {
    static int height, width, range;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        height = in.nextInt();
        width = in.nextInt();
        range = in.nextInt();
        int[] board = new int[height * width];
        for (int cell = 0; cell < board.length; cell++) board[cell] = in.nextInt();
        int best = 0;
        for (int a = 0; a < width; a++)
            for (int b = a + 1; b < width; b++)
                for (int c = b + 1; c < width; c++)
                    best = Math.max(best, play(board.clone(), a, b, c));
        System.out.println(best);
    }

    static int play(int[] board, int... archers) {
        int kills = 0;
        for (int row = height; row > 0; row--) {
            List<Integer> targets = new ArrayList<>();
            for (int column : archers) aim(board, row, column, targets);
            for (int target : targets) {
                kills += board[target];
                board[target] = 0;
            }
        }
        return kills;
    }

    static void aim(int[] board, int row, int column, List<Integer> targets) {
        for (int distance = 1; distance <= range; distance++)
            for (int x = 0; x < width; x++) {
                int y = row - (distance - Math.abs(x - column));
                if (y >= 0 && y < row && board[y * width + x] == 1) {
                    targets.add(y * width + x);
                    return;
                }
            }
    }
}

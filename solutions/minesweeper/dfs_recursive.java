// Depth first, by recursion: it can take one stack frame for each cell.
class Solution {
    public char[][] updateBoard(char[][] board, int[] click) {
        if (board[click[0]][click[1]] == 'M') {
            board[click[0]][click[1]] = 'X';
            return board;
        }
        reveal(board, click[0], click[1]);
        return board;
    }

    private void reveal(char[][] board, int r, int c) {
        int rows = board.length, cols = board[0].length;
        int mines = 0;
        for (int y = Math.max(r - 1, 0); y <= Math.min(r + 1, rows - 1); y++)
            for (int x = Math.max(c - 1, 0); x <= Math.min(c + 1, cols - 1); x++)
                if (board[y][x] == 'M') mines++;
        board[r][c] = mines > 0 ? (char) ('0' + mines) : 'B';
        if (mines > 0) return;
        for (int y = Math.max(r - 1, 0); y <= Math.min(r + 1, rows - 1); y++)
            for (int x = Math.max(c - 1, 0); x <= Math.min(c + 1, cols - 1); x++)
                if (board[y][x] == 'E') reveal(board, y, x);
    }
}

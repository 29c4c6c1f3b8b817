// Depth first, by recursion: it can take one stack frame for each cell.
class Solution {
public:
    vector<vector<char>> updateBoard(vector<vector<char>>& board, vector<int>& click) {
        if (board[click[0]][click[1]] == 'M') {
            board[click[0]][click[1]] = 'X';
            return board;
        }
        reveal(board, click[0], click[1]);
        return board;
    }

private:
    void reveal(vector<vector<char>>& board, int r, int c) {
        int rows = board.size(), cols = board[0].size();
        int mines = 0;
        for (int y = max(r - 1, 0); y <= min(r + 1, rows - 1); y++)
            for (int x = max(c - 1, 0); x <= min(c + 1, cols - 1); x++)
                if (board[y][x] == 'M') mines++;
        board[r][c] = mines > 0 ? char('0' + mines) : 'B';
        if (mines > 0) return;
        for (int y = max(r - 1, 0); y <= min(r + 1, rows - 1); y++)
            for (int x = max(c - 1, 0); x <= min(c + 1, cols - 1); x++)
                if (board[y][x] == 'E') reveal(board, y, x);
    }
};

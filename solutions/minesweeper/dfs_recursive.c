// Depth first, by recursion: it can take one stack frame for each cell.
static int larger(int a, int b) { return a > b ? a : b; }
static int smaller(int a, int b) { return a < b ? a : b; }

static void reveal(char** board, int rows, int cols, int r, int c) {
    int mines = 0;
    for (int y = larger(r - 1, 0); y <= smaller(r + 1, rows - 1); y++)
        for (int x = larger(c - 1, 0); x <= smaller(c + 1, cols - 1); x++)
            if (board[y][x] == 'M') mines++;
    board[r][c] = mines > 0 ? (char)('0' + mines) : 'B';
    if (mines > 0) return;
    for (int y = larger(r - 1, 0); y <= smaller(r + 1, rows - 1); y++)
        for (int x = larger(c - 1, 0); x <= smaller(c + 1, cols - 1); x++)
            if (board[y][x] == 'E') reveal(board, rows, cols, y, x);
}

char** updateBoard(char** board, int boardSize, int* boardColSize, int* click, int clickSize,
                   int* returnSize, int** returnColumnSizes) {
    *returnSize = boardSize;
    *returnColumnSizes = boardColSize;
    if (board[click[0]][click[1]] == 'M') {
        board[click[0]][click[1]] = 'X';
        return board;
    }
    reveal(board, boardSize, boardColSize[0], click[0], click[1]);
    return board;
}

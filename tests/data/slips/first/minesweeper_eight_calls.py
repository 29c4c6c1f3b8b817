class Solution(object):
    def updateBoard(self, board, click):
        """
        :type board: List[List[str]]
        :type click: List[int]
        :rtype: List[List[str]]
        """
        R = len(board)
        C = len(board[0])

        def mine(i, j):
            if i < 0 or j < 0 or i >= R or j >= C:
                return 0
            if board[i][j] == 'M':
                return 1
            return 0

        def dfs(i, j):
            if i < 0 or i > R - 1 or j < 0 or j > C - 1:
                return
            if board[i][j] != 'E':
                return
            cnt = mine(i - 1, j - 1)
            cnt += mine(i - 1, j)
            cnt += mine(i - 1, j + 1)
            cnt += mine(i, j - 1)
            cnt += mine(i, j + 1)
            cnt += mine(i + 1, j - 1)
            cnt += mine(i + 1, j)
            cnt += mine(i + 1, j + 1)
            if cnt != 0:
                board[i][j] = str(cnt)
            else:
                board[i][j] = 'B'
                dfs(i - 1, j - 1)
                dfs(i - 1, j)
                dfs(i - 1, j + 1)
                dfs(i, j - 1)
                dfs(i, j + 1)
                dfs(i + 1, j - 1)
                dfs(i + 1, j)
                dfs(i + 1, j + 1)

        if board[click[0]][click[1]] == 'M':
            board[click[0]][click[1]] = 'X'
        else:
            dfs(click[0], click[1])
        return board

# my first try, passes everything :)
class Solution:
    def updateBoard(self, board, click):
        numRows = len(board)
        numCols = len(board[0])
        visited = [[False] * numCols for _ in range(numRows)]

        def isMine(row, col):
            if row < 0 or col < 0:
                return False
            if row > numRows - 1 or col > numCols - 1:
                return False
            return board[row][col] == "M"

        def howManyMines(row, col):
            total = 0
            # row above
            if isMine(row - 1, col - 1):
                total = total + 1
            if isMine(row - 1, col):
                total = total + 1
            if isMine(row - 1, col + 1):
                total = total + 1
            # same row
            if isMine(row, col - 1):
                total = total + 1
            if isMine(row, col + 1):
                total = total + 1
            # row below
            if isMine(row + 1, col - 1):
                total = total + 1
            if isMine(row + 1, col):
                total = total + 1
            if isMine(row + 1, col + 1):
                total = total + 1
            return total

        def openCell(row, col):
            if row < 0 or row >= numRows or col < 0 or col >= numCols:
                return
            if visited[row][col] == True:
                return
            visited[row][col] = True
            amount = howManyMines(row, col)
            if amount > 0:
                board[row][col] = str(amount)
            else:
                board[row][col] = "B"
                openCell(row - 1, col - 1)
                openCell(row - 1, col)
                openCell(row - 1, col + 1)
                openCell(row, col - 1)
                openCell(row, col + 1)
                openCell(row + 1, col - 1)
                openCell(row + 1, col)
                openCell(row + 1, col + 1)

        clickRow = click[0]
        clickCol = click[1]
        if board[clickRow][clickCol] == "M":
            board[clickRow][clickCol] = "X"
        else:
            openCell(clickRow, clickCol)
        return board

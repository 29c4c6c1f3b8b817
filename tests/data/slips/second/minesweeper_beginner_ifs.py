# CS101 homework 7

def minesNear(board, row, col):
    lastRow = len(board) - 1
    lastCol = len(board[0]) - 1
    total = 0
    # row above
    if row > 0:
        if col > 0 and board[row - 1][col - 1] == "M":
            total = total + 1
        if board[row - 1][col] == "M":
            total = total + 1
        if col < lastCol and board[row - 1][col + 1] == "M":
            total = total + 1
    # same row
    if col > 0 and board[row][col - 1] == "M":
        total = total + 1
    if col < lastCol and board[row][col + 1] == "M":
        total = total + 1
    # row below
    if row < lastRow:
        if col > 0 and board[row + 1][col - 1] == "M":
            total = total + 1
        if board[row + 1][col] == "M":
            total = total + 1
        if col < lastCol and board[row + 1][col + 1] == "M":
            total = total + 1
    return total


def uncover(board, row, col):
    if row < 0 or row >= len(board):
        return
    if col < 0 or col >= len(board[0]):
        return
    if board[row][col] != "E":
        return

    number = minesNear(board, row, col)
    if number > 0:
        board[row][col] = str(number)
    else:
        board[row][col] = "B"
        uncover(board, row - 1, col - 1)
        uncover(board, row - 1, col)
        uncover(board, row - 1, col + 1)
        uncover(board, row, col - 1)
        uncover(board, row, col + 1)
        uncover(board, row + 1, col - 1)
        uncover(board, row + 1, col)
        uncover(board, row + 1, col + 1)


class Solution:
    def updateBoard(self, board, click):
        clickRow = click[0]
        clickCol = click[1]
        if board[clickRow][clickCol] == "M":
            board[clickRow][clickCol] = "X"
        else:
            uncover(board, clickRow, clickCol)
        return board

class Solution:
    def countMines(self, board):
        # Each mine adds one to the window around it.
        height = len(board)
        width = len(board[0])
        tally = [[0] * width for _ in range(height)]

        for y, line in enumerate(board):
            for x, square in enumerate(line):
                if square != 'M':
                    continue
                top, bottom = max(0, y - 1), min(height, y + 2)
                left, right = max(0, x - 1), min(width, x + 2)
                for yy in range(top, bottom):
                    for xx in range(left, right):
                        tally[yy][xx] += 1

        answer = []
        for y in range(height):
            out = []
            for x in range(width):
                if board[y][x] == 'M':
                    out.append('M')
                else:
                    out.append(str(tally[y][x]))
            answer.append(out)
        return answer

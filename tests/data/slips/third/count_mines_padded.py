class Solution:
    def countMines(self, board):
        h = len(board)
        w = len(board[0])

        # a border of zeros saves the bounds checks
        pad = [[0] * (w + 2) for _ in range(h + 2)]
        for y in range(h):
            for x in range(w):
                if board[y][x] == "M":
                    pad[y + 1][x + 1] = 1

        answer = []
        for y in range(h):
            line = []
            for x in range(w):
                if board[y][x] == "M":
                    line.append("M")
                    continue
                near = 0
                for strip in pad[y:y + 3]:
                    near += sum(strip[x:x + 3])
                line.append(str(near))
            answer.append(line)
        return answer

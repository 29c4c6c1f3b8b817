from collections import deque


class Solution:
    def updateBoard(self, board: list[list[str]], click: list[int]) -> list[list[str]]:
        h, w = len(board), len(board[0])
        stride = w + 2

        # One flat list with a wall of '#' all round, so no bounds checks.
        flat = ["#"] * stride
        for row in board:
            flat.extend(["#"] + row + ["#"])
        flat += ["#"] * stride

        offsets = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)
        start = (click[0] + 1) * stride + click[1] + 1

        queue = deque()
        if flat[start] == "M":
            flat[start] = "X"
        else:
            flat[start] = "?"  # queued, not yet counted
            queue.append(start)

        while queue:
            pos = queue.popleft()
            n = [flat[pos + o] for o in offsets].count("M")
            flat[pos] = "B12345678"[n]
            if n == 0:
                for o in offsets:
                    if flat[pos + o] == "E":
                        flat[pos + o] = "?"
                        queue.append(pos + o)

        out = []
        for r in range(1, h + 1):
            left = r * stride + 1
            out.append(flat[left:left + w])
        return out

class Solution:
    def updateBoard(self, board, click):
        number_of_rows = len(board)
        number_of_columns = len(board[0])
        clicked_row = click[0]
        clicked_column = click[1]

        # first check if we lost
        if board[clicked_row][clicked_column] == "M":
            board[clicked_row][clicked_column] = "X"
            return board

        cells_to_check = []
        cells_to_check.append([clicked_row, clicked_column])

        while len(cells_to_check) > 0:
            current_cell = cells_to_check.pop()
            current_row = current_cell[0]
            current_column = current_cell[1]
            if board[current_row][current_column] != "E":
                continue

            # look at the cells around it
            number_of_mines = 0
            hidden_neighbours = []
            for row_change in range(-1, 2):
                for column_change in range(-1, 2):
                    if row_change == 0 and column_change == 0:
                        continue
                    new_row = current_row + row_change
                    new_column = current_column + column_change
                    if new_row < 0 or new_row >= number_of_rows:
                        continue
                    if new_column < 0 or new_column >= number_of_columns:
                        continue
                    if board[new_row][new_column] == "M":
                        number_of_mines = number_of_mines + 1
                    elif board[new_row][new_column] == "E":
                        hidden_neighbours.append([new_row, new_column])

            if number_of_mines > 0:
                board[current_row][current_column] = str(number_of_mines)
            else:
                board[current_row][current_column] = "B"
                for neighbour in hidden_neighbours:
                    cells_to_check.append(neighbour)

        return board

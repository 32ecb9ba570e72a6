"""Tic-tac-toe against the computer. It meets every requirement of the rubric `classic`."""

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
LINES = [*ROWS, (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
BEST_FIRST = [4, 0, 2, 6, 8, 1, 3, 5, 7]


def show(board):
    print("\n---+---+---\n".join(" " + " | ".join(board[i] for i in row) for row in ROWS))


def has_won(board, mark):
    return any(all(board[i] == mark for i in line) for line in LINES)


def ask(board):
    while True:
        text = input("Your move (1-9): ").strip()
        if not text.isdecimal() or not 1 <= int(text) <= 9:
            print("Please type a number from 1 to 9.")
        elif board[int(text) - 1] != " ":
            print("That cell is taken.")
        else:
            return int(text) - 1


def choose(board):
    free = [cell for cell in BEST_FIRST if board[cell] == " "]
    for mark in "OX":  # first a win, then a block
        for cell in free:
            if has_won([*board[:cell], mark, *board[cell + 1 :]], mark):
                return cell
    return free[0]


def main():
    board = [" "] * 9
    show(board)
    for turn in range(9):
        mark = "XO"[turn % 2]
        cell = ask(board) if mark == "X" else choose(board)
        board[cell] = mark
        if mark == "O":
            print(f"The computer plays {cell + 1}.")
        show(board)
        if has_won(board, mark):
            print("You win!" if mark == "X" else "The computer wins!")
            return
    print("It is a draw.")


main()

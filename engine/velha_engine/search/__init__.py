"""What steers the kernel: threads, deepening, proofs, the clock and the book.

Here a move is a peg's number in reading order, and a score is on the kernel's scale.
"""

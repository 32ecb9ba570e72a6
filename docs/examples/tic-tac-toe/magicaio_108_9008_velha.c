/* It does not compile, so its mark waits for the teacher. */
int main(void) { return play(board) }

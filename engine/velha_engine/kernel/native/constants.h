/* The numbers that C, the kernel and the Python around it all need. constants.py reads this. */

/* A game that is won with the Nth bead on the board scores WIN - N for the winner. So a faster win
   scores more, and a score means the same on whatever path its position is reached. */
#define VELHA_WIN 8000
/* Static scores stay within this. Any score beyond it is a proof. */
#define VELHA_MAX_EVAL 3000

/* The network: the widths of its two layers, and the phases of a game that its last tells apart. */
#define VELHA_NEURONS 128
#define VELHA_HIDDEN 16
#define VELHA_PHASES 8
#if VELHA_NEURONS % 32 || VELHA_HIDDEN % 16
#error "the vector loops need the neurons in a multiple of 32, and the hidden ones in a multiple of 16"
#endif

/* A ranked move is one number, priority << CELL_BITS | cell. */
#define VELHA_CELL_BITS 12
#define VELHA_CELL_MASK 4095

/* The words in which threads mark the moves that they are busy with. */
#define VELHA_BUSY_SLOTS 4096

/* The 32-bit numbers in the widest vector register. */
#define VELHA_LANES 16

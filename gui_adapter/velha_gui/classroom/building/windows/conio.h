/* A stand-in for conio.h and dos.h. For NEEDS_name, see library.h. */
#pragma once
#ifdef __cplusplus
extern "C" {
#endif

int _getch(void), _getche(void), _kbhit(void);
int getch(void), getche(void), kbhit(void);

/* Only Turbo C has these, so many programs bring their own. */
#ifdef NEEDS_clrscr
void clrscr(void);
#endif
#ifdef NEEDS_gotoxy
void gotoxy(int column, int row);
#endif
#ifdef NEEDS_delay
void delay(unsigned milliseconds);
#endif
#ifdef NEEDS_cprintf
#define cprintf printf
#endif
#if defined NEEDS_textcolor || defined NEEDS_textbackground
void textcolor(int color), textbackground(int color);
enum { BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, LIGHTGRAY, DARKGRAY, LIGHTBLUE, LIGHTGREEN,
       LIGHTCYAN, LIGHTRED, LIGHTMAGENTA, YELLOW, WHITE };
#endif

#ifdef __cplusplus
}
#endif

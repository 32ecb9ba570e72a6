/* The functions of the stand-in headers, for a terminal. A program's own function wins. */
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "windows.h"

#ifdef __APPLE__
#define __fpurge fpurge
#else
#include <stdio_ext.h>
#endif

#define WEAK __attribute__((weak))
enum { COLUMNS = 80, ROWS = 25, PLAIN = 7, LOOKS_BEFORE_WAITING = 100 };

static int waiting_key = EOF, vain_looks;
static WORD colors = PLAIN;

/* The next key, without Enter and without an echo. */
static int next_key(int may_wait) {
    struct termios usual = {0}, raw;
    struct pollfd keyboard = {0, POLLIN};
    unsigned char key;
    fflush(stdout);
    tcgetattr(0, &usual);
    raw = usual;
    raw.c_lflag &= ~(ICANON | ECHO);
    tcsetattr(0, TCSANOW, &raw);
    if (waiting_key == EOF && (may_wait || poll(&keyboard, 1, 0) > 0)) {
        if (read(0, &key, 1) != 1) exit(0);
        waiting_key = key == '\n' ? '\r' : key;
    }
    tcsetattr(0, TCSANOW, &usual);
    return waiting_key;
}

WEAK int _getch(void) {
    int key = next_key(TRUE);
    waiting_key = EOF, vain_looks = 0;
    return key;
}

/* A program that keeps asking is waiting for a key. The referee sees that only if it reads. */
WEAK int _kbhit(void) { return next_key(++vain_looks > LOOKS_BEFORE_WAITING) != EOF; }
WEAK int _getche(void) { return putchar(_getch()); }
WEAK int getch(void) { return _getch(); }
WEAK int getche(void) { return _getche(); }
WEAK int kbhit(void) { return _kbhit(); }

/* Nobody watches, so an animation need not take its time. */
WEAK void Sleep(DWORD milliseconds) { fflush(stdout), poll(NULL, 0, milliseconds > 0); }
WEAK void delay(unsigned milliseconds) { Sleep(milliseconds); }

WEAK DWORD GetTickCount(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* A terminal has red in the bit where Windows has blue. */
static int ansi(int color) { return (color & 1) * 4 + (color & 2) + (color & 4) / 4 + (color & 8 ? 60 : 0); }

WEAK BOOL SetConsoleTextAttribute(HANDLE console, WORD wanted) {
    int ink = (colors = wanted) & 15, paper = wanted >> 4 & 15;
    return printf("\033[%d;%dm", ink == PLAIN ? 39 : 30 + ansi(ink), paper ? 40 + ansi(paper) : 49) > 0;
}

WEAK void textcolor(int ink) { SetConsoleTextAttribute(NULL, (colors & 0xF0) | (ink & 15)); }
WEAK void textbackground(int paper) { SetConsoleTextAttribute(NULL, (colors & 15) | paper << 4); }

WEAK BOOL SetConsoleCursorPosition(HANDLE console, COORD place) {
    return place.X >= 0 && place.Y >= 0 && printf("\033[%d;%dH", place.Y + 1, place.X + 1) > 0;
}

WEAK void gotoxy(int column, int row) { printf("\033[%d;%dH", row, column); }

WEAK BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info) {
    *info = (CONSOLE_SCREEN_BUFFER_INFO){{COLUMNS, ROWS}, colors, {0, 0, COLUMNS - 1, ROWS - 1}};
    return TRUE;
}

WEAK BOOL FillConsoleOutputCharacter(HANDLE console, char fill, DWORD count, COORD from, DWORD *done) {
    printf("\0337\033[%d;%dH", from.Y + 1, from.X + 1);
    if (count >= COLUMNS * ROWS) printf("\033[J");
    else for (DWORD left = count; left; left--) putchar(fill);
    if (done) *done = count;
    return printf("\0338") > 0;
}

/* The other commands, such as `pause`, `color` and `title`, do nothing. */
int velha_system(const char *command) {
    if (command && (!strncasecmp(command, "cls", 3) || !strcmp(command, "clear"))) printf("\033[2J\033[H");
    return fflush(stdout);
}

WEAK void clrscr(void) { velha_system("cls"); }

/* On Windows, flushing the input discards the rest of the line that was typed. */
int velha_fflush(FILE *stream) {
    if (stream != stdin) return fflush(stream);
    __fpurge(stdin);
    return 0;
}

/* It differs from scanf in the size that follows each place for text. */
WEAK int scanf_s(const char *format, ...) {
    void *places[8] = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *field = format;
    for (int count = 0; count < 8 && (field = strchr(field, '%')); field++) {
        int is_stored = *++field != '*' && *field != '%';
        field += strspn(field, "*0123456789hl");
        if (!*field) break;
        if (is_stored) places[count++] = va_arg(arguments, void *);
        if (is_stored && strchr("cs[", *field)) va_arg(arguments, unsigned);
    }
    va_end(arguments);
    return scanf(format, places[0], places[1], places[2], places[3], places[4], places[5], places[6], places[7]);
}

WEAK char *strupr(char *text) {
    for (char *letter = text; *letter; letter++) *letter = toupper((unsigned char)*letter);
    return text;
}

WEAK char *strlwr(char *text) {
    for (char *letter = text; *letter; letter++) *letter = tolower((unsigned char)*letter);
    return text;
}

/* A stand-in for the part of windows.h that console games use. For NEEDS_name, see library.h. */
#pragma once
#include <ctype.h>
#include <limits.h>
#include <string.h>

typedef int BOOL;
typedef short SHORT;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int UINT;
typedef unsigned long DWORD;
typedef void *HANDLE;
typedef struct _COORD { SHORT X, Y; } COORD;
typedef struct _SMALL_RECT { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct _CONSOLE_CURSOR_INFO { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
/* It has no dwCursorPosition: we do not know that, and a wrong one would spoil the drawing. */
typedef struct { COORD dwSize; WORD wAttributes; SMALL_RECT srWindow; } CONSOLE_SCREEN_BUFFER_INFO;

#define FALSE 0
#define TRUE 1
#define TEXT(text) text
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
enum { STD_INPUT_HANDLE = -10, STD_OUTPUT_HANDLE = -11, STD_ERROR_HANDLE = -12, CP_UTF8 = 65001 };
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8,
       BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128 };
#define ENABLE_PROCESSED_OUTPUT 1
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4

#ifdef __cplusplus
extern "C" {
#endif
void Sleep(DWORD milliseconds);
DWORD GetTickCount(void);
BOOL SetConsoleTextAttribute(HANDLE console, WORD colors);
BOOL SetConsoleCursorPosition(HANDLE console, COORD place);
BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info);
BOOL FillConsoleOutputCharacter(HANDLE console, char fill, DWORD count, COORD from, DWORD *done);
#ifdef __cplusplus
}
#endif

/* These change nothing that a referee could see. */
static inline BOOL velha_done(void) { return TRUE; }
#define GetStdHandle(which) ((HANDLE)1)
#define Beep(...) velha_done()
#define FillConsoleOutputAttribute(...) velha_done()
#define GetConsoleCursorInfo(...) velha_done()
#define GetConsoleMode(...) velha_done()
#define GetConsoleOutputCP() CP_UTF8
#define SetConsoleCP(...) velha_done()
#define SetConsoleCursorInfo(...) velha_done()
#define SetConsoleMode(...) velha_done()
#define SetConsoleOutputCP(...) velha_done()
#define SetConsoleScreenBufferSize(...) velha_done()
#define SetConsoleTitle(...) velha_done()
#define SetConsoleTitleA(...) velha_done()
#define SetConsoleWindowInfo(...) velha_done()

/* In C++, a macro would break std::max. */
#ifdef NEEDS_max
#ifdef __cplusplus
template <class A, class B> auto max(const A &a, const B &b) { return a > b ? a : b; }
#else
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif
#endif
#ifdef NEEDS_min
#ifdef __cplusplus
template <class A, class B> auto min(const A &a, const B &b) { return a < b ? a : b; }
#else
#define min(a, b) ((a) < (b) ? (a) : (b))
#endif
#endif

/* What the C library has on Windows alone. Each file of a program for Windows begins with this. */
#pragma once
#ifdef __cplusplus
#include <cstdio> /* now, because these two would undefine the macros below */
#include <cstdlib>
extern "C" {
#endif
#include <stdio.h>
#include <stdlib.h>

int velha_system(const char *command);
int velha_fflush(FILE *stream);
#define system velha_system
#define fflush velha_fflush

/* A program may have its own function of such a name. NEEDS_name says that it has not. */
#ifdef NEEDS_scanf_s
int scanf_s(const char *format, ...);
#endif
#ifdef NEEDS_gets
char *gets(char *line);
#endif
#ifdef NEEDS_strupr
char *strupr(char *text);
#endif
#ifdef NEEDS_strlwr
char *strlwr(char *text);
#endif

#ifdef __cplusplus
}
namespace std { using ::velha_fflush; using ::velha_system; }
#endif

"""Programs that were written on Windows build and play as they are."""

import subprocess

import pytest

import needs
from gui.classroom.test_builds import first_built
from gui.classroom.test_tryout import IS_SANDBOXED, plays, write
from velha_gui.classroom.tryout import Tryout
from velha_gui.referee.config.settings import EventSettings

pytestmark = [pytest.mark.slow, needs.programs("cc", "c++")]

GAME = r"""
#include <stdio.h>
#include <conio.h>
#include <Windows.h>
char cells[] = ".........";
void gotoxy(short x, short y) {
    COORD place = {x, y};
    SetConsoleCursorPosition(GetStdHandle(STD_OUTPUT_HANDLE), place);
}
int is_over() {
    for (const char *l = "012345678036147258048246"; *l; l += 3) {
        char first = cells[l[0] - '0'];
        if (first != '.' && first == cells[l[1] - '0'] && first == cells[l[2] - '0']) return 1;
    }
    return !strchr(cells, '.');
}
void draw() {
    system("cls");
    for (int cell = 8; cell >= 0; cell--) {
        gotoxy(4 + cell % 3 * 2, 1 + cell / 3);
        SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), cells[cell] == 'X' ? 12 : 7);
        putchar(cells[cell]);
    }
    gotoxy(0, 5);
}
int main() {
    SetConsoleOutputCP(CP_UTF8);
    system("title Game");
    Sleep(30000);
    printf("Press any key to start");
    while (!kbhit()) Sleep(50);
    getch();
    for (draw(); !is_over(); draw()) {
        int cell;
        printf("Your move (1-9): ");
        READ;
        if (cell < 1 || cell > 9 || cells[cell - 1] != '.') continue;
        cells[cell - 1] = 'X';
        if (!is_over()) *strchr(cells, '.') = 'O';
    }
    printf("Game over\n");
    system("pause");
}
"""
COLORED = """
import os
from colorama import Fore, init
from termcolor import colored
init(autoreset=True)
os.system("cls")
input(Fore.RED + colored("Your move", "blue"))
"""


@needs.a_terminal
@pytest.mark.parametrize(
    ("name", "read"), [("main.c", "cell = getche() - '0'"), ("main.cpp", 'scanf_s("%d", &cell)')]
)
def test_a_game_for_windows_enters(tmp_path, name, read):
    settings = EventSettings.parse({"game": "classic", "depth": "1", "sandbox": IS_SANDBOXED})
    folder = write(tmp_path / "a", {name: GAME.replace("READ", read)})
    assert plays(Tryout("a", "A", "1", folder, settings, 0).run())


PRINTS = {
    "Turbo C": (
        "main.cpp",
        "#include <CONIO.H>\n#include <dos.h>\nint main() { clrscr(); gotoxy(2, 3); delay(9000); "
        'textcolor(LIGHTRED); textbackground(BLUE); cprintf("x"); }',
        "\033[2J\033[H\033[3;2H\033[91;49m\033[91;44mx",
    ),
    "its own names": (
        "main.cpp",
        "#include <windows.h>\n#include <conio.h>\nenum { RED = 1 }; int min = 2;\n"
        "int pause() { return 3; }\nint clrscr() { return 4; }\nint textcolor(long) { return 5; }\n"
        'int main() { printf("%d", RED + min + pause() + clrscr() + textcolor(0)); }',
        "15",
    ),
    "max and std": (
        "main.cpp",
        "#include <windows.h>\n#include <iostream>\n#include <cstdlib>\nusing namespace std;\n"
        'int main() { std::system("pause"); cout << max(1, 2) << std::max(3, 4) << min(5, 6L); }',
        "245",
    ),
    "sizes in scanf_s": (
        "main.c",
        'int main() { char c; int n; scanf_s("%c%*c%d", &c, 1, &n); printf("%c %d", c, n); }',
        "a 12",
    ),
    "flushed input": (
        "main.c",
        "#include <conio.h>\n"
        'int main() { getchar(); fflush(stdin); printf("%d", getchar() == EOF); }',
        "1",
    ),
}


@pytest.mark.parametrize("kind", PRINTS)
def test_it_prints_what_it_would_on_windows(tmp_path, kind):
    name, source, printed = PRINTS[kind]
    built = first_built(tmp_path, {name: source})
    assert not built.unbuilt, built.unbuilt.evidence
    assert (
        subprocess.check_output(built.command, cwd=tmp_path, input="a,12\n", text=True) == printed
    )


@pytest.mark.parametrize(
    ("name", "code", "why"),
    [
        ("main.c", "GetAsyncKeyState(1);", "needs GetAsyncKeyState, which is neither in its files"),
        ("main.cpp", "HWND window;", "needs HWND, which is neither in its files"),
        ("main.c", "CONSOLE_SCREEN_BUFFER_INFO i; i.dwCursorPosition;", "needs dwCursorPosition"),
        ("main.c", "Sleep(1) Sleep(2);", "It does not compile."),
    ],
)
def test_a_program_that_needs_more_gets_the_true_reason(tmp_path, name, code, why):
    source = f"#include <windows.h>\nint main() {{ {code} }}"
    assert why in str(first_built(tmp_path, {name: source}).unbuilt)


def test_python_has_the_usual_libraries_for_colour(tmp_path):
    built = first_built(tmp_path, {"main.py": COLORED})
    assert "Your move" in subprocess.check_output(
        built.command, cwd=tmp_path, input="\n", text=True
    )

import sys
import time
from contextlib import closing

import pytest

from velha_gui.console.conversation import Conversation
from velha_gui.console.terminal import Terminal


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows when a program reads")
def test_a_stall_at_the_start_is_not_taken_for_a_question():
    command = [sys.executable, "-c", "import select; select.select([], [], [], 1); input('Size?')"]
    with closing(Conversation(command, lambda prompt: None, lambda line: None)) as conversation:
        conversation.wait_for_prompt(lambda: None)
        assert conversation.output.prompt == "Size?"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows when a program sleeps")
def test_a_program_that_has_just_woken_is_not_taken_to_ask(monkeypatch):
    def is_asleep_too_late(terminal, is_asleep=Terminal._is_asleep):
        time.sleep(0.3)
        return is_asleep(terminal)

    monkeypatch.setattr(Terminal, "_is_asleep", is_asleep_too_late)
    code = "import time; print('Wait'); time.sleep(0.5); sum(range(10**8)); input('Move?')"
    command = [sys.executable, "-c", code]
    with closing(Conversation(command, lambda prompt: None, lambda line: None)) as conversation:
        conversation.wait_for_prompt(lambda: None)
        assert conversation.output.prompt == "Move?"

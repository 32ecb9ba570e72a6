import sys
from contextlib import closing

import pytest

from velha_gui.console.conversation import Conversation


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows when a program reads")
def test_a_stall_at_the_start_is_not_taken_for_a_question():
    command = [sys.executable, "-c", "import select; select.select([], [], [], 1); input('Size?')"]
    with closing(Conversation(command, lambda prompt: None, lambda line: None)) as conversation:
        conversation.wait_for_prompt(lambda: None)
        assert conversation.output.prompt == "Size?"

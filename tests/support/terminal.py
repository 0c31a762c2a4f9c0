"""Reading a command's pseudo-terminal."""

import os
import select


def read_until(terminal, text):
    screen = b""
    while text not in screen:
        assert select.select([terminal], [], [], 60)[0], screen
        screen += os.read(terminal, 4096)
    return screen

"""`textsim compile`"""

import textsim


def compile() -> None:
    """Compile textsim's inner loops now, so that no later run waits for the compiler.

    Run this while you build a container image. It takes a minute or two. Scores are the same
    without it.
    """
    textsim.compile_kernels()
    print("The compiled code is ready.")

"""Runs a Python file as a bot: `python -m haru_ichiban.bots.bot_file FILE`.

A file that defines `play` and reads no input is a function of a view. Any other is a program that
speaks the protocol itself.
"""

import ast
import sys
import types
from contextlib import redirect_stdout
from pathlib import Path


def run(path: Path) -> None:
    """Runs the file until its input ends."""
    try:
        tree = ast.parse(path.read_bytes(), str(path))
        code = compile(tree, str(path), "exec")
    except (SyntaxError, ValueError) as error:
        sys.exit(f"{type(error).__name__}: {error}")
    # The folder comes last, so that one bot called random.py cannot break the bots beside it.
    sys.path.append(str(path.resolve().parent))
    sys.argv[:] = [str(path)]
    reads = any(map(_reads_input, ast.walk(tree)))
    if "play" in code.co_names and not reads:
        _serve_function(code, path)
        return
    _execute(code, path, "__main__")
    if not reads:
        sys.exit("a bot's file must define play(view), or answer requests on stdin")


def _reads_input(node: ast.AST) -> bool:
    match node:
        case ast.Name("stdin" | "fileinput") | ast.Attribute(attr="stdin") | ast.alias("stdin"):
            return True
        # `input` with a prompt is for a person, since the prompt would spoil an answer.
        case ast.Call(ast.Name("input"), [] | [ast.Constant("")]):
            return True
        case ast.Call(ast.Name("open"), [ast.Constant(0), *_]):
            return True
    return False


def _execute(code: types.CodeType, path: Path, name: str) -> types.ModuleType:
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = str(path)
    exec(code, vars(module))
    return module


def _serve_function(code: types.CodeType, path: Path) -> None:
    from haru_ichiban.bots.adapters import function_bot
    from haru_ichiban.bots.protocol import answer_requests

    out = sys.stdout
    with redirect_stdout(sys.stderr):
        bot = function_bot(_execute(code, path, "haru_bot").play)
        for answer in answer_requests(sys.stdin, bot):
            print(answer, file=out, flush=True)


if __name__ == "__main__":
    _this_module = sys.modules[__name__]  # keeps it alive once the bot has taken its name
    run(Path(sys.argv[1]))

from io import StringIO

from ablata.render.terminal.console import open_console
from ablata.render.terminal.quotes import hanging


def test_lines_end_where_their_text_ends():
    console = open_console(file=StringIO(), width=16)
    console.print(hanging(("a", "one two three four five"), ("bb", "[b]six")))
    console.print()
    console.print("words that have to be wrapped")
    console.print("a path that is longer than a line", soft_wrap=True)
    assert console.file.getvalue().split("\n") == [
        "a  one two three",
        "   four five",
        "bb [b]six",
        "",
        "words that have",
        "to be wrapped",
        "a path that is longer than a line",
        "",
    ]

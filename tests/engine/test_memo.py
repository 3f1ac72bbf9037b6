import random

import pytest

from groundrules.engine.workspace.memo import Memo


def test_a_query_is_not_trusted_while_a_change_waits_below_it():
    values = {"flag": 0, "src": 0}
    memo = Memo(None)

    def ask(query, *arguments, keep=False):
        return memo.ask((query, arguments), keep)

    def given(_, name):
        return values[name]

    def d(_):
        return ask(given, "src")

    def x(_):
        return ask(d)

    def r(_):
        return (ask(x), ask(d), ask(x)) if ask(given, "flag") else None

    def top(_):
        return ask(r)

    assert (ask(x, keep=True), ask(top, keep=True)) == (0, None)
    for name in values:
        values[name] = 1
        memo.invalidate((given, (name,)))
    assert ask(top) == (1, 1, 1)


@pytest.mark.parametrize("seed", range(40))
def test_no_query_ever_gets_an_outdated_answer(seed):
    """Each node reads a switch, and by its value one of two sets of lower nodes."""
    draw, memo, wrong = random.Random(seed), Memo(None), []
    inputs = [0] * 5
    shapes = {n: [draw.choices(range(n), k=draw.randint(0, 3)) for _ in range(3)] for n in range(5, 22)}

    def value(ask, n):
        if n < len(inputs):
            return inputs[n]
        switch, *choices = shapes[n]
        return sum(map(ask, choices[sum(map(ask, switch)) % 2]), n) % 3

    def fresh(n):
        return value(fresh, n)

    def remembered(n, keep=False):
        answer = memo.ask((node, (n,)), keep)
        wrong.extend([n] * (answer != fresh(n)))
        return answer

    def node(_, n):
        return value(remembered, n)

    for _ in range(60):
        for n in draw.sample(range(len(inputs)), draw.randint(1, 3)):
            inputs[n] = draw.randrange(3)
            memo.invalidate((node, (n,)))
        for n in draw.sample(sorted(shapes), 3):
            remembered(n, keep=n % 2)
    assert wrong == []

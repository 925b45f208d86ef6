import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from pikmin_solver.native import call, load, popcount, trailing_zeros
from pikmin_solver.native.sources import Sources
from tests.native.samples import (
    Job,
    Rule,
    Sign,
    add_everywhere,
    count_bits,
    holds,
    sign_after,
    total,
    unmarked,
)

VALUES = np.arange(4, dtype=np.int32)
RULE = Rule(doubled=True, sign=Sign.MINUS)
JOB = Job(VALUES, RULE, 4)


@pytest.fixture(autouse=True)
def loaded():
    load()


def test_arguments_go_by_place_by_name_or_by_default():
    assert call(total, JOB) == total(JOB) == 16
    assert call(total, JOB, np.int16(-20)) == -4
    assert call(total, start=100, job=JOB._replace(rule=Rule(np.False_, Sign.PLUS, 0))) == 106


def test_an_array_may_be_empty_or_part_of_another():
    assert call(total, Job(VALUES[:0], RULE, 0)) == 0
    assert call(total, Job(VALUES[2:], RULE, 2)) == 4


def test_enums_and_bools_go_in_and_come_out():
    tally = np.zeros(4, np.uint8)
    assert call(sign_after, 2, Sign.MINUS, False, tally) is Sign.PLUS
    assert call(sign_after, 2, Sign.MINUS, True, tally) is Sign.MINUS
    assert tally.tolist() == [0, 1, 1, Sign.MINUS]
    assert call(holds, tally, Sign.MINUS) is True
    assert call(holds, tally, Sign.ZERO) is False


def test_only_a_function_marked_so_keeps_its_own_code():
    command = [sys.executable, "-m", "pikmin_solver.native.build"]
    arguments = [Sources([sign_after]).fingerprint().hex(), "tests.native.samples.sign_after"]
    code = subprocess.check_output(command + arguments)
    assert b"sign_of" in code
    assert b"unmarked" not in code


def test_threads_that_add_to_the_same_words_lose_nothing():
    words = np.zeros(20_000, np.int64)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda bit: call(add_everywhere, words, len(words), bit), range(8)))
    assert set(words.tolist()) == {255}


def test_the_instructions_and_their_twins_count_bits():
    dice = random.Random(1)
    counts = np.zeros(4, np.int64)
    for bits in (0, 1, 1 << 63, (1 << 64) - 1, *(dice.getrandbits(64 - n) << n for n in range(64))):
        digits = f"{bits:064b}"
        expected = [digits.count("1"), 64 - len(digits.rstrip("0"))]
        array = np.array([bits], np.uint64)
        signed = int(array.view(np.int64)[0])
        assert call(count_bits, array, signed, counts) is None
        assert counts.tolist() == expected * 2
        assert [popcount(signed), trailing_zeros(signed)] == expected


@pytest.mark.parametrize(
    ("job", "culprit"),
    [
        (JOB._replace(values=VALUES.astype(np.int64)), "job.values .* int32, not int64"),
        (JOB._replace(values=VALUES.astype(np.uint32)), "job.values"),
        (JOB._replace(values=VALUES.astype(">i4")), "job.values"),
        (JOB._replace(values=VALUES.reshape(2, 2)), r"job.values .* shape \(2, 2\)"),
        (JOB._replace(values=VALUES[::2]), "job.values"),
        (JOB._replace(values=np.frombuffer(bytes(16), np.int32)), "job.values"),
        (JOB._replace(values=[0, 1, 2, 3]), "job.values .* not list"),
        (JOB._replace(count=VALUES), "job.count"),
        (JOB._replace(count=4.0), "job.count"),
        (JOB._replace(count=1 << 63), "job.count"),
        (JOB._replace(rule=RULE._replace(doubled=1)), "job.rule.doubled"),
        (JOB._replace(rule=RULE._replace(sign=2)), "job.rule.sign"),
        (JOB._replace(rule=tuple(RULE)), "job.rule must be Rule"),
        (RULE, "job must be Job"),
    ],
)
def test_a_wrong_argument_is_refused_by_name(job, culprit):
    with pytest.raises(TypeError, match=f"total: {culprit}"):
        call(total, job)


@pytest.mark.parametrize(
    ("arguments", "keywords"), [((), {}), ((JOB, 1, 2), {}), ((JOB,), {"begin": 1})]
)
def test_a_missing_spare_or_misnamed_argument_is_refused(arguments, keywords):
    with pytest.raises(TypeError, match="argument"):
        call(total, *arguments, **keywords)


@pytest.mark.skipif("NUMBA_DISABLE_JIT" in os.environ, reason="any function can be interpreted")
@pytest.mark.skipif("NUMBA_BOUNDSCHECK" in os.environ, reason="any function can be checked")
def test_only_a_kernel_can_be_called():
    with pytest.raises(RuntimeError, match="unmarked is not a kernel"):
        call(unmarked, 1, RULE)


@pytest.mark.parametrize("switch", ["NUMBA_BOUNDSCHECK", "NUMBA_DISABLE_JIT"])
def test_the_switches_for_debugging_give_the_same_answers_and_catch_a_bad_index(switch):
    program = """
import pytest
from tests.native.test_calling import *
test_arguments_go_by_place_by_name_or_by_default()
test_enums_and_bools_go_in_and_come_out()
test_the_instructions_and_their_twins_count_bits()
test_threads_that_add_to_the_same_words_lose_nothing()
pytest.raises(IndexError, call, add_everywhere, np.zeros(1, np.int64), 2, 0)
test_a_wrong_argument_is_refused_by_name(RULE, "job")
pytest.raises(IndexError, call, total, JOB._replace(count=5))
"""
    subprocess.run([sys.executable, "-c", program], env=os.environ | {switch: "1"}, check=True)

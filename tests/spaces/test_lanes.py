import asyncio
import threading

import pytest

from spaces.runtime.lanes import Lane


def test_lone_requests_keep_to_one_thread_after_a_rush():
    lane, together = Lane("test", 4), threading.Barrier(4, timeout=30)

    def in_a_rush():
        together.wait()
        return threading.get_ident()

    async def ask():
        rush = await asyncio.gather(*(lane.run(in_a_rush) for _ in range(4)))
        return rush, [await lane.run(threading.get_ident) for _ in range(8)]

    rush, alone = asyncio.run(ask())

    assert len(set(rush)) == 4
    assert set(alone) == {rush[0]}


@pytest.mark.parametrize("threads", [1, 2])
def test_a_failure_frees_the_first_thread(threads):
    lane = Lane("test", threads)

    async def ask():
        before = await lane.run(threading.get_ident)
        with pytest.raises(ZeroDivisionError):
            await lane.run(lambda: 1 / 0)
        return before, await asyncio.gather(*(lane.run(threading.get_ident) for _ in range(5)))

    before, after = asyncio.run(ask())

    assert after[0] == before and len(set(after)) <= threads

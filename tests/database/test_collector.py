import gc

import pytest

from wordweft.database import collector


@pytest.fixture(autouse=True)
def threshold():
    # A command that another test ran in this process sets the threshold once more, at the next collection.
    gc.collect()
    usual = gc.get_threshold()
    yield
    gc.set_threshold(*usual)


def test_overlapping_work_leaves_the_users_threshold_as_it_was():
    gc.set_threshold(900)
    first, second = collector.collecting_seldom(), collector.collecting_seldom()
    first.__enter__()
    second.__enter__()
    assert gc.get_threshold()[0] == collector.OBJECTS_A_COLLECTION
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    assert gc.get_threshold()[0] == 900


def test_a_collector_that_is_off_stays_off():
    gc.set_threshold(0)
    with collector.collecting_seldom():
        assert gc.get_threshold()[0] == 0

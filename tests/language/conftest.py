import pytest

from publisher.language.work import job


@pytest.fixture(autouse=True)
def fresh_allowance_of_work():
    job.begin({})

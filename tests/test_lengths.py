import pytest

from publisher.lengths import paper_size


@pytest.mark.parametrize("typed", ["6x9in", "6inx9in", "15.24cmx9in", "6in x 228.6mm", "432ptx22,86cm"])
def test_each_side_of_a_size_may_have_its_own_unit(typed):
    assert paper_size(typed) == pytest.approx((6 * 72, 9 * 72))

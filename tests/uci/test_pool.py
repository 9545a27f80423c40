from app.uci.pool import analyst_count


def test_analysts_follow_the_cores_within_memory_and_a_phone_gets_one():
    assert [analyst_count(cores, 8) for cores in (1, 2, 4, 32)] == [1, 2, 3, 6]
    assert [analyst_count(8, gigabytes) for gigabytes in (0.5, 2, None)] == [1, 2, 4]
    assert analyst_count(8, 8, is_handheld=True) == 1

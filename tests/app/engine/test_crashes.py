from tests.support.crashes import crash_test


def test_random_kills_lose_no_request_and_double_no_payment(tmp_path, database_url):
    replicas = 1 if database_url.startswith("sqlite") else 2

    figures = crash_test(tmp_path, requests=48, kills=4, replicas=replicas, database_url=database_url)

    assert figures["open_at_a_kill"] > 0
    assert figures["payments_made"] and figures["invoices_paid_and_filed"] and figures["suppliers_added_and_changed"]

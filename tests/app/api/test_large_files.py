"""Large files take turns at the database, and nothing else waits for them."""

import random
from concurrent.futures import ThreadPoolExecutor

import psycopg

from intake_desk_service.store.database import POOL_SIZE
from tests.support.desk import eventually

LARGE = random.Random(1).randbytes(2 * 2**20)


def test_more_large_files_than_connections_come_back_whole(start_desk, database_url):
    desk = start_desk(database_url=database_url)

    for number in range(POOL_SIZE + 1):
        content = LARGE + bytes(number)
        stored = desk.upload("large.bin", content)
        assert desk.http.get(f"/files/{stored['id']}/content").content == content


def test_a_form_with_no_file_does_not_wait_for_the_uploads_of_others(start_desk, postgres):
    url = postgres.new_database()
    desk = start_desk(database_url=url)

    with ThreadPoolExecutor() as pool, psycopg.connect(url) as connection:
        connection.execute("LOCK TABLE files IN SHARE MODE")
        uploads = [pool.submit(desk.http.post, "/files", files={"file": ("large.bin", LARGE)}) for _ in range(4)]
        eventually(lambda: connection.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())

        reply = desk.http.post("/requests", files={"text": (None, "What is the balance of ops-main?")})

        assert reply.json()["outcome"] == "answered"
        assert not any(upload.done() for upload in uploads)

    assert all(upload.result().is_success for upload in uploads)

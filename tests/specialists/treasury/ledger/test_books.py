import asyncio
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from sqlalchemy.exc import DBAPIError

from intake_desk import ToolError
from intake_desk_service.store.database import open_database
from intake_desk_service.store.migrate import migrate
from intake_desk_treasury import specialist
from intake_desk_treasury.ledger.audit import audit
from intake_desk_treasury.ledger.books import Books
from intake_desk_treasury.results.payments import Transfer

OPEN, DEPOSIT, AUDIT = (specialist.commands[f"ledger {name}"] for name in ("open", "deposit", "audit"))


def execute(treasury, sql):
    with treasury.context().resources.ledger.database.begin() as connection:
        connection.exec_driver_sql(sql)


async def test_the_ledger_is_usable_without_the_demo(open_specialist, database_url):
    async with open_specialist(specialist, database_url=database_url) as treasury:
        context = treasury.context()
        await OPEN(context, "Cash", "eur")
        await OPEN(context, "rent", "EUR", holder="Fincas Ejemplo S.L.")
        assert "Deposited" in await DEPOSIT(context, "cash", "100.50", "wire-1")
        assert "already recorded" in await DEPOSIT(context, "cash", "100.50", "wire-1")
        with pytest.raises(ToolError, match="different transfer"):
            await DEPOSIT(context, "cash", "7", "wire-1")
        await DEPOSIT(context, "cash", "5µ")
        await DEPOSIT(context, "cash", "5µ")
        await treasury.call("pay", source="cash", destination="Fincas Ejemplo", amount_micros=500_000)
        assert "Cash has 100.00001 EUR available" in await specialist.commands["ledger accounts"](context)
        assert await AUDIT(context) == "The books balance. Accounts: 2. Entries: 8. Open holds: 0."


@pytest.mark.parametrize(
    ("command", "arguments", "message"),
    [
        (OPEN, ["OPS-MAIN"], "already an account"),
        (OPEN, ["outside:USD"], "cannot be an account's id"),
        (OPEN, ["new", "DOLLARS"], "ISO 4217"),
        (OPEN, ["new", "EUR", "", "", "ES9221000418450200051332"], "check digits"),
        (DEPOSIT, ["ops-main", "1.000"], "could mean two amounts"),
        (DEPOSIT, ["ops-main", "1,50"], "not an amount"),
        (DEPOSIT, ["ops-main", "0"], "more than zero"),
        (DEPOSIT, ["ops-man", "5"], "Closest: ops-main"),
    ],
)
async def test_a_command_refuses_with_the_cause(embedded, command, arguments, message):
    with pytest.raises(ToolError, match=message):
        await command(embedded.context(), *arguments)


async def test_the_database_itself_keeps_entries_and_forbids_overdrafts(treasury, database_url):
    wipe = "REPLACE INTO treasury_entries SELECT * FROM" if database_url.startswith("sqlite") else "TRUNCATE"
    for sql in (
        "UPDATE treasury_entries SET amount_micros = 1",
        "DELETE FROM treasury_entries",
        f"{wipe} treasury_entries",
    ):
        with pytest.raises(DBAPIError, match="append-only"):
            execute(treasury, sql)
    with pytest.raises(DBAPIError, match="no_overdraft"):
        execute(treasury, "UPDATE treasury_accounts SET posted_micros = -1 WHERE id = 'ops-main'")


async def test_the_audit_finds_each_way_of_cooking_the_books(treasury):
    assert "Open holds: 1." in await AUDIT(treasury.context())
    for sql, fault in [
        ("UPDATE treasury_accounts SET posted_micros = 1 WHERE id = 'ops-main'", "ops-main shows a balance of 1µ"),
        ("UPDATE treasury_accounts SET held_micros = 0", "agt-7741 shows 0µ held"),
        ("UPDATE treasury_holds SET amount_micros = 1 WHERE key = 'demo:A-2291'", 'transfer "demo:A-2291"'),
        ("UPDATE treasury_holds SET state = 'posted'", 'transfer "demo:USAGE-5244"'),
        (
            "INSERT INTO treasury_entries (transfer, account, counterparty, amount_micros, at) "
            "VALUES ('demo:ops-main', 'agt-1203', 'x', 9, '2026-01-01')",
            "USD entries add up to 9µ",
        ),
    ]:
        execute(treasury, sql)
        with pytest.raises(ToolError, match=fault):
            await AUDIT(treasury.context())


keys, accounts, amounts = st.sampled_from("uvwxyz"), st.sampled_from("abc"), st.integers(1, 60)


class Ledger(RuleBasedStateMachine):
    """The books against a model in plain dictionaries. Each run has accounts and keys of its own."""

    def __init__(self, books, run, prefix):
        super().__init__()
        self.books, self.run, self.prefix = books, run, prefix
        self.posted, self.transfers, self.states, self.deposits = {}, {}, {}, count()
        for name in "abc":
            run(books.open(prefix + name, "USD"))
            self.deposit(name, 50)

    def refused(self, step):
        try:
            self.run(step)
        except ToolError:
            return True
        return False

    def held(self, account):
        pending = (self.transfers[key] for key, state in self.states.items() if state == "pending")
        return sum(each.amount_micros for each in pending if each.source == account)

    @rule(account=accounts, amount=amounts)
    def deposit(self, account, amount):
        account = self.prefix + account
        self.run(self.books.deposit(f"{self.prefix}{next(self.deposits)}", account, amount, "USD", None))
        self.posted[account] = self.posted.get(account, 0) + amount

    @rule(key=keys, route=st.permutations("abc"), amount=amounts, reference=st.sampled_from([None, "R"]))
    def hold(self, key, route, amount, reference):
        source, destination = (self.prefix + name for name in route[:2])
        transfer = Transfer(
            source=source, destination=destination, amount_micros=amount, currency="USD", reference=reference
        )
        if key in self.states:
            allowed = self.states[key] != "voided" and self.transfers[key] == transfer
        else:
            live = [self.transfers[each] for each, state in self.states.items() if state != "voided"]
            repeated = reference and any(
                (each.destination, each.reference) == (destination, reference) for each in live
            )
            allowed = not repeated and amount <= self.posted[source] - self.held(source)
            if allowed:
                self.transfers[key], self.states[key] = transfer, "pending"
        assert self.refused(self.books.hold(self.prefix + key, transfer)) != allowed

    @rule(key=keys)
    def post(self, key):
        if self.states.get(key) == "pending":
            self.states[key], transfer = "posted", self.transfers[key]
            self.posted[transfer.source] -= transfer.amount_micros
            self.posted[transfer.destination] += transfer.amount_micros
        assert self.refused(self.books.post(self.prefix + key)) != (self.states.get(key) == "posted")

    @rule(key=keys)
    def void(self, key):
        self.run(self.books.void(self.prefix + key))
        if self.states.get(key) != "posted":
            self.states[key] = "voided"

    @invariant()
    def balances_are_the_models_and_never_negative(self):
        for each in self.run(self.books.accounts(list(self.posted), 3)):
            assert each.held_micros == self.held(each.account)
            assert each.available_micros == self.posted[each.account] - each.held_micros >= 0

    def teardown(self):
        assert self.run(audit(self.books.database)).faults == []


def test_the_books_keep_their_invariants_through_any_history(database_url):
    database, runs = open_database(database_url), count()
    migrate(database, "treasury", specialist.migrations)
    with asyncio.Runner() as runner:
        run_state_machine_as_test(
            lambda: Ledger(Books(database), runner.run, f"run{next(runs)}-"),
            settings=settings(max_examples=25, stateful_step_count=30),
        )
    database.dispose()

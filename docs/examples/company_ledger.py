from datetime import UTC, datetime

from intake_desk import ToolError


class Ledger:
    def __init__(self, funds):
        self.funds, self.held, self.posted, self.voided = dict(funds), {}, {}, set()

    async def balance(self, account):
        if account not in self.funds:
            return None
        held = sum(each["amount_micros"] for each in self.held.values() if each["source"] == account)
        available = self.funds[account] - held
        return {"account": account, "currency": "USD", "available_micros": available, "held_micros": held}

    async def movements(self, account, since, until):
        return [
            {"at": each["at"], "amount_micros": sign * each["amount_micros"]}
            for each in self.posted.values()
            for side, sign in (("source", -1), ("destination", 1))
            if each[side] == account and (not since or since <= each["at"]) and (not until or each["at"] < until)
        ]

    async def hold(self, key, **transfer):
        if key in self.voided:
            raise ToolError("This payment was withdrawn.")
        if key not in self.held and key not in self.posted:
            if (await self.balance(transfer["source"]))["available_micros"] < transfer["amount_micros"]:
                raise ToolError("Not enough funds.")
            self.held[key] = transfer

    async def post(self, key):
        if transfer := self.held.pop(key, None):
            self.funds[transfer["source"]] -= transfer["amount_micros"]
            self.funds[transfer["destination"]] += transfer["amount_micros"]
            self.posted[key] = {**transfer, "at": datetime.now(UTC)}
        if key not in self.posted:
            raise ToolError("Nothing is held for this payment.")
        return self.posted[key]

    async def void(self, key):
        if key in self.posted:
            return False
        self.held.pop(key, None)
        self.voided.add(key)
        return True

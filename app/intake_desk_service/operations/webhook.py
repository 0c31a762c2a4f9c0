"""Signing a notice as Standard Webhooks specifies."""

import base64
import hmac
import time

from intake_desk_service.settings.operations import Receiver, signing_key
from intake_desk_service.store.outbox import Delivery


def signature_headers(receiver: Receiver, delivery: Delivery) -> dict[str, str]:
    timestamp = str(int(time.time()))
    signed = f"{delivery.id}.{timestamp}.{delivery.body}".encode()
    keys = [signing_key(secret) for secret in (receiver.secret, receiver.previous_secret) if secret]
    signatures = [base64.b64encode(hmac.digest(key, signed, "sha256")).decode() for key in keys]
    return {
        "webhook-id": delivery.id,
        "webhook-timestamp": timestamp,
        "webhook-signature": " ".join(f"v1,{signature}" for signature in signatures),
    }

"""Telling the operator: in the log, and at SEGUE_ALERT_URL if it is set."""

import logging
from contextlib import suppress

import httpx2

log = logging.getLogger(__name__)


def send_alert(url: str | None, level: int, message: str) -> None:
    log.log(level, message)
    if not url:
        return
    with suppress(httpx2.HTTPError, httpx2.InvalidURL):  # their messages hold the secret URL
        httpx2.post(url, json={"text": message}, timeout=10).raise_for_status()
        return
    log.error("The alert could not be delivered to SEGUE_ALERT_URL.")

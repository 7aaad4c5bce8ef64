"""Watches the inbox. Airflow's own file triggers watch one name, and delete the file."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from airflow.triggers.base import BaseEventTrigger, TriggerEvent

from ratingcore.home import Home
from ratingcore.intake.inbox import file_count, fingerprint

POLL_SECONDS = 3


class InboxTrigger(BaseEventTrigger):
    """Fires when the inbox has changed and come to rest, and at the start for what came before."""

    def serialize(self) -> tuple[str, dict[str, Any]]:
        return f"{__name__}.{type(self).__name__}", {}

    async def run(self) -> AsyncIterator[TriggerEvent]:
        inbox = Home.locate().inbox
        announced = previous = None
        while True:
            present = await asyncio.to_thread(fingerprint, inbox)
            if present == previous != announced:
                announced = present
                files = await asyncio.to_thread(file_count, inbox)
                yield TriggerEvent({"inbox": str(inbox), "files": files})
            previous = present
            await asyncio.sleep(POLL_SECONDS)

"""Tell listeners on the event loop what a commit has changed."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping
from typing import Self


class Watch:
    """While it is entered, it holds its topics' events until they are asked for."""

    __slots__ = ("_by_topic", "_events", "_topics", "_woken")  # there is one for each waiting agent

    def __init__(self, by_topic: defaultdict[str, set["Watch"]], topics: tuple[str, ...]) -> None:
        self._by_topic, self._topics = by_topic, topics
        self._events: list[object] = []
        self._woken: asyncio.Future[None] | None = None

    def __enter__(self) -> Self:
        for topic in self._topics:
            self._by_topic[topic].add(self)
        return self

    def __exit__(self, *_: object) -> None:
        for topic in self._topics:
            self._by_topic[topic].discard(self)
            if not self._by_topic[topic]:
                del self._by_topic[topic]

    def hear(self, event: object) -> None:
        self._events.append(event)
        self._wake()

    async def events_within(self, seconds: float | None) -> list[object]:
        """All since the last call, or nothing if the time runs out first."""
        if not self._events:
            loop = asyncio.get_running_loop()
            self._woken = loop.create_future()
            timer = None if seconds is None else loop.call_later(seconds, self._wake)
            try:
                await self._woken
            finally:
                if timer:
                    timer.cancel()
        events, self._events = self._events, []
        return events

    def _wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)


class Changes:
    def __init__(self) -> None:
        self._watches: defaultdict[str, set[Watch]] = defaultdict(set)
        self.closing = False

    def publish(self, by_topic: Mapping[str, object]) -> None:
        """A watcher of "a:*" hears the name of each topic that starts with "a:"."""
        for topic, event in by_topic.items():
            for watch in self._watches.get(topic, ()):
                watch.hear(event)
            for watch in self._watches.get(f"{topic.partition(':')[0]}:*", ()):
                watch.hear(topic)

    def close(self) -> None:
        """Wake every listener, so that waiting requests end before the server does."""
        self.closing = True
        self.wake_all()

    def wake_all(self) -> None:
        self.publish(dict.fromkeys(self._watches))

    def watching(self, *topics: str) -> Watch:
        """Enter this before reading, so that no change falls between the read and the wait."""
        return Watch(self._watches, topics)

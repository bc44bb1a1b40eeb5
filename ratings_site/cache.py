"""The cache on Redis, which the site must be able to do without."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_AFTER_SECONDS = 5


def forgiving(operation: str) -> Callable[..., Any]:
    def attempt(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.retry_at:
            try:
                return getattr(RedisCache, operation)(self, *args, **kwargs)
            except RedisError as error:
                ForgivingRedisCache.retry_at = time.monotonic() + RETRY_AFTER_SECONDS
                logger.warning("Caching in memory, as Redis does not answer: %s", error)
        return getattr(self.stand_in, operation)(*args, **kwargs)

    return attempt


class ForgivingRedisCache(RedisCache):
    """While Redis fails, this process's memory stands in, and requests do not each wait for a timeout."""

    retry_at = 0.0  # on the class, because Django makes an instance for each thread
    stand_in = LocMemCache("stand-in", {})

    get = forgiving("get")
    set = forgiving("set")
    add = forgiving("add")
    incr = forgiving("incr")
    touch = forgiving("touch")
    delete = forgiving("delete")
    has_key = forgiving("has_key")
    get_many = forgiving("get_many")
    set_many = forgiving("set_many")
    delete_many = forgiving("delete_many")
    clear = forgiving("clear")

"""Argon2id hashes, made and checked off the event loop."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from greenlight.core.errors import Problem

SHORTEST = 8
LONGEST = 200

hasher = PasswordHasher()
# A hash takes 64 MiB, and a crowd at the door must not take the threads that requests run on.
_pool = ThreadPoolExecutor(2, "passwords")


async def hashed(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise Problem(
            f"A password needs {SHORTEST} to {LONGEST} characters.", f"密码需要 {SHORTEST} 到 {LONGEST} 个字符。"
        )
    return await asyncio.wrap_future(_pool.submit(hasher.hash, _as_bytes(password)))


async def matches(stored: str | None, password: str) -> bool:
    """It takes as long with nothing stored, so that its time does not tell which names exist."""
    if not stored:
        await asyncio.wrap_future(_pool.submit(hasher.hash, ""))
        return False
    try:
        return await asyncio.wrap_future(_pool.submit(hasher.verify, stored, _as_bytes(password)))
    except VerifyMismatchError:
        return False


def _as_bytes(password: str) -> bytes:
    """Keyboards differ in how they compose an accent, and in the width of their letters."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
